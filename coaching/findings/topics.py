"""The practice of a finding that has no exercises of its own: the habit that comes nearest to it."""

from django.utils.translation import gettext as _

from coaching.reviews.tagging import HABITS_BY_KEY
from findings.finding import Practice


def practice_of(habit: str) -> Practice | None:
    if not habit:
        return None
    return Practice(_("Practise: %(title)s") % {"title": HABITS_BY_KEY[habit].title}, topic=habit)
