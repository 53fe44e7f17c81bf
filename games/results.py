"""A game's result, in words."""

from django.utils.translation import gettext as _

from games.perspective import Outcome
from games.record import Ending


def result_in_words(outcome: str, ending: str, *, flag_or_left: bool = False) -> str:
    if outcome == Outcome.DRAW:
        return _("Drawn")
    if not outcome:
        return _("Forfeited by both") if ending == Ending.FORFEIT else _("Unfinished")
    if flag_or_left:
        return (
            _("Won on time, or the opponent left")
            if outcome == Outcome.WIN
            else _("Lost on time or by leaving")
        )
    ways: dict[str, tuple[str, str]] = {
        Ending.MATE: (_("Won by checkmate"), _("Lost by checkmate")),
        Ending.RESIGNED: (_("Won by resignation"), _("Lost by resignation")),
        Ending.FLAG: (_("Won on time"), _("Lost on time")),
        Ending.LEFT: (_("Won: the opponent left"), _("Lost by leaving")),
        Ending.FORFEIT: (_("Won by forfeit"), _("Lost by forfeit")),
    }
    won, lost = ways.get(ending, (_("Won"), _("Lost")))
    return won if outcome == Outcome.WIN else lost
