"""A style trait as a finding: a kind of move that the player chooses more or less often than their peers."""

from django.utils.html import format_html
from django.utils.translation import gettext as _

from coaching.findings.topics import practice_of
from coaching.forecasts.odds import in_a_hundred
from coaching.style.portrait import StyleTrait, TraitMove
from findings.finding import Badge, Finding, Position


def trait_finding(trait: StyleTrait) -> Finding:
    """A trait as a finding.

    Its positions are the moves that cost most, if the trait costs points, or else the most striking.
    """
    costly = [_position(move, _("It cost you at {played}.")) for move in trait.costly_moves]
    chose = _("You chose {played} over {usual}.")
    peers = (
        _("At your rating, {share} pick a move of this kind here.")
        if trait.difference > 0
        else _("At your rating, {share} pass up that kind of move here.")
    )
    sureness = Badge(_("Clear"), "good") if trait.clear else Badge(_("A hint: more games will tell"))
    return Finding(
        kind="trait",
        key=trait.key,
        title=trait.verdict,
        evidence=trait,
        positions=costly or [_position(move, f"{chose} {peers}") for move in trait.positions],
        practice=practice_of(trait.habit),
        badges=[_cost_badge(trait.cost.verdict), sureness] if trait.cost else [sureness],
    )


def _cost_badge(verdict: str) -> Badge:
    badges = {"costs": Badge(_("Costs you points"), "bad"), "pays": Badge(_("Earns you points"), "good")}
    return badges.get(verdict, Badge(_("Only taste")))


def _position(move: TraitMove, caption: str) -> Position:
    arrows = (f"threat:{move.usual_uci} " if move.usual_uci else "") + f"played:{move.played_uci}"
    played, usual = (format_html("<strong>{}</strong>", one) for one in (move.played, move.usual))
    caption = format_html(caption, played=played, usual=usual, share=in_a_hundred(move.share))
    return Position(move.fen, move.game.as_white, arrows, caption, move.game, move.ply)
