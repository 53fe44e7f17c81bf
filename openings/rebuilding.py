"""Replacing the network that the site uses. It is slow to import, and the web process never does."""

from games.models import Game
from openings.models import NetworkBuild
from openings.network.build import build
from openings.network.files import pack
from openings.network.totals import OpeningTotals
from openings.network.values import Network, Unbuildable
from translations import _


def site_network(source: str | None = None) -> Network:
    """A network from every stored game but the demo's, which are simulated."""
    totals, last = OpeningTotals(), None
    games = Game.objects.filter(player__is_demo=False).order_by("started", "fingerprint")
    for game in games.only("encoded", "fingerprint").iterator():
        # Two members who played each other both hold the game.
        if game.fingerprint != last:
            totals.add_game(game.record)
        last = game.fingerprint
    return build(totals, source or NetworkBuild().source)


def install(network: Network) -> None:
    NetworkBuild.objects.create(source=network.source[:300], **_finished(network))


def run_rebuild(build_id: int) -> None:
    """The job."""
    row = NetworkBuild.objects.filter(pk=build_id, state=NetworkBuild.State.BUILDING)
    if asked := row.first():
        try:
            row.update(**_finished(site_network(asked.source)))
        except Unbuildable as error:
            row.update(state=NetworkBuild.State.REFUSED, outcome=str(error))


def _finished(network: Network) -> dict[str, str | bytes]:
    size = _("{games:,} games, {players:,} players, {openings:,} openings").format(
        games=network.games, players=network.players, openings=len(network.nodes)
    )
    if not network.edges:
        raise Unbuildable(
            _("Too few games to link any two openings ({size}). The site keeps its network.").format(
                size=size
            )
        )
    outcome = _("{size}, {edges:,} edges").format(size=size, edges=len(network.edges))
    return {"state": NetworkBuild.State.DONE, "outcome": outcome, "packed": pack(network)}
