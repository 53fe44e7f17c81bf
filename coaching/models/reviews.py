from functools import cached_property

from django.conf import settings
from django.db import models

from engine.review.findings import Review as Findings
from games.models import Game
from schemas.stored import from_json


class Review(models.Model):
    """What the engine found in a game. Its `habit_tags` also reflect any correction."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="review")
    encoded = models.TextField(help_text="All that the reviewer found, as JSON.")
    effort = models.CharField(max_length=10)
    engine = models.CharField(max_length=100)
    version = models.IntegerField()
    game_revision = models.IntegerField()
    reviewed_at = models.DateTimeField(auto_now=True)
    opening_slip = models.CharField(
        max_length=32,
        blank=True,
        db_index=True,
        help_text="Names the line, if the game was lost in the opening.",
    )
    repeats = models.IntegerField(default=0, help_text="Earlier losses with the same opening slip.")

    def __str__(self) -> str:
        return f"Review of game {self.game_id}"

    @cached_property
    def findings(self) -> Findings:
        return from_json(self.encoded, Findings)

    @property
    def habits(self) -> list[str]:
        """The keys of the habits that decided the game. Costs no query after prefetching `habit_tags`."""
        return [tag.habit for tag in self.habit_tags.all() if tag.decided]


class HabitTag(models.Model):
    """One sighting of a habit in a reviewed game. Cards, filters and dashboards count these rows."""

    review = models.ForeignKey(Review, models.CASCADE, related_name="habit_tags")
    habit = models.CharField(max_length=30)
    decided = models.BooleanField(help_text="It lost the game. Otherwise it showed at a turning point.")
    has_position = models.BooleanField(help_text="A gradual loss has no one position to point at.")

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["review", "habit"], condition=models.Q(decided=True), name="a_habit_decides_once"
            )
        ]

    def __str__(self) -> str:
        return f"{self.habit} in game {self.review_id}"


class Correction(models.Model):
    """A person's word on which habits lost a game. It belongs to the game, so it outlives a re-review."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="correction")
    habits = models.JSONField(default=list)
    note = models.CharField(max_length=500, blank=True)
    made_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    made_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return f"Correction of game {self.game_id}"


class Variations(models.Model):
    """One person's own lines and arrows on a player's game. They outlive it."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="variations")
    subject = models.CharField(max_length=200, blank=True, help_text="Its game's opponent and day.")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    pgn = models.TextField(max_length=200_000)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "author"], name="one_tree_a_person")]

    def __str__(self) -> str:
        return f"Variations on game {self.game_id}"
