from functools import cached_property

import msgspec
from django.conf import settings
from django.db import models

from engine.findings import Review as Findings
from games.models import Game


class Review(models.Model):
    """What the engine found in a game. `decided_by` and `positions` also reflect any correction."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="review")
    encoded = models.TextField(help_text="The whole engine.findings.Review, as JSON.")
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
    decided_by = models.TextField(blank=True, help_text="Habit keys, separated by spaces.")
    positions = models.TextField(blank=True, help_text="A habit key for each position that shows it.")

    def __str__(self) -> str:
        return f"Review of game {self.game_id}"

    @cached_property
    def findings(self) -> Findings:
        return msgspec.json.decode(self.encoded, type=Findings)


class Correction(models.Model):
    """A person's word on which habits lost a game. It belongs to the game, so it outlives a re-review."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="correction")
    habits = models.JSONField(default=list)
    note = models.CharField(max_length=500, blank=True)
    made_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    made_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return f"Correction of game {self.game_id}"
