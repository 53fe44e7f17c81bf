"""A leak as a finding: a line that scores badly and has no repair."""

from django.utils.translation import gettext as _

from findings.finding import Badge, Finding, Position
from openings.findings.repair import practice_at, score_badge, tree_link
from openings.pages.repertoire import LeakCard


def leak_finding(leak: LeakCard, white: bool) -> Finding:
    trouble, badges, arrows = leak.trouble, [score_badge(leak.firm)], ""
    if trouble and trouble.better:
        arrows = f"played:{trouble.played.uci} better:{trouble.better.uci}"
        if trouble.diagnosis.why:
            badges.append(Badge(_("Repeated mistake"), "bad"))
    at = trouble.position if trouble else leak.line
    return Finding(
        kind="leak",
        key=leak.line.path,
        title=leak.name,
        evidence=leak,
        positions=[Position(at.fen, white, arrows, last=at.last)],
        practice=practice_at(trouble.diagnosis.practice_url) if trouble else None,
        badges=badges,
        advice=leak.plan if leak.examined else "",
        advice_label=_("The plan"),
        more=tree_link(leak.line, white),
    )
