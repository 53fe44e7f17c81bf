"""Recording an answer, and asking FSRS when the position should come back."""

import datetime as dt

from django.db import transaction
from django.utils import timezone
from fsrs import Card, Rating, Scheduler

from engine.drills.problem import Grade
from jobs.events import announce
from practice.day import is_open
from practice.marking import Mark
from practice.models import Attempt, Drill

# With no learning steps nothing comes back on the same day, when only the answer would be remembered.
SCHEDULER = Scheduler(desired_retention=0.85, learning_steps=(), relearning_steps=(), enable_fuzzing=False)


@transaction.atomic
def record_attempt(drill_id: int, mark: Mark, seconds: float) -> Attempt | None:
    """None if the answer does not count: it was close, or the drill has been answered since it came up."""
    drill = Drill.objects.select_for_update().get(pk=drill_id)
    if mark.grade == Grade.CLOSE or not is_open(drill):
        return None
    now, correct = timezone.now().astimezone(dt.UTC), mark.grade == Grade.GOOD
    card = Card.from_dict(drill.memory) if drill.memory else Card(card_id=drill.pk)
    rating = (Rating.Hard if mark.helped else Rating.Good) if correct else Rating.Again
    card, _ = SCHEDULER.review_card(card, rating, now)
    drill.memory = card.to_dict()
    drill.due = None if drill.quiet else card.due
    drill.progress |= {"counts": False}
    drill.save(update_fields=["memory", "due", "progress"])
    return drill.attempts.create(made_at=now, answer=mark.answer[:200], correct=correct, seconds=seconds)


@transaction.atomic
def record_answer(drill_id: int, mark: Mark, seconds: float) -> bool:
    """False if the answer does not count."""
    if attempt := record_attempt(drill_id, mark, seconds):
        announce("answered", attempt)
    return attempt is not None
