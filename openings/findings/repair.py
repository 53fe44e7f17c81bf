"""A repair as a finding: a move that the player keeps making, and the one to play instead."""

from django.utils.html import format_html
from django.utils.translation import gettext as _

from findings.finding import Badge, Finding, Link, Position, Practice
from games.notation import Step
from openings.pages.lines import ShownLine
from openings.pages.repairs import RepairCard
from openings.repairs.mistakes import MISTAKE


def repair_finding(repair: RepairCard, white: bool) -> Finding:
    at = repair.position
    badges = [
        Badge(_("Repeated mistake") if repair.chance_lost >= MISTAKE else _("Repeated inaccuracy"), "bad")
    ]
    if repair.firm:
        badges.append(score_badge(True))
    line = [move.step for move in repair.new_moves]
    return Finding(
        kind="repair",
        key=at.path,
        title=format_html(
            _("{better} is better than your {played}"),
            better=_keyed("better", repair.better),
            played=_keyed("played", repair.played),
        ),
        evidence=repair,
        positions=[Position(at.fen, white, repair.arrows, last=at.last, line=line)],
        practice=practice_at(repair.practice_url),
        badges=badges,
        advice=repair.plan,
        advice_label=_("The plan after the line"),
        more=tree_link(at, white),
    )


def score_badge(firm: bool) -> Badge:
    return Badge(_("Leak"), "bad") if firm else Badge(_("Score could be chance"), "habit")


def practice_at(url: str) -> Practice | None:
    return Practice(_("Practise this position"), url=url) if url else None


def tree_link(line: ShownLine, white: bool) -> Link:
    """A link from the repairs page, which becomes the tree when its address has moves."""
    return Link(_("Open in the tree"), f"?colour={'white' if white else 'black'}&moves={line.path}")


def _keyed(arrow: str, move: Step) -> str:
    return format_html('<span class="key {}">{}</span>', arrow, move.label)
