import uuid
from functools import cached_property

import msgspec
from django.conf import settings
from django.db import models
from django.utils import timezone

from engine.drills.fairness import only_mate
from engine.drills.problem import Problem
from games.models import Game


class Drill(models.Model):
    """A position for one player to practise, and when it is next due."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="drills")
    habit = models.CharField(max_length=30, blank=True, help_text="Empty for a position that a coach set.")
    fen = models.CharField(max_length=100)
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="drills")
    ply = models.IntegerField(default=0, help_text="Plies of the game that come before it.")
    quiet = models.BooleanField(default=False)
    kind = models.CharField(max_length=10, blank=True, help_text="Empty if it has no fair answer.")
    encoded = models.TextField(blank=True, help_text="The whole engine.drills Problem, as JSON.")
    version = models.SmallIntegerField(default=1, help_text="Of the format of `encoded`.")
    from_library = models.BooleanField(default=False)
    progress = models.JSONField(
        default=dict, help_text="Of the answer under way: a practice.progress.Progress."
    )
    memory = models.JSONField(null=True, help_text="Its FSRS card. Empty until it has been answered.")
    due = models.DateTimeField(null=True, help_text="Empty while it is fresh, and for a quiet one.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "habit", "fen"], name="one_drill_a_position")
        ]

    def __str__(self) -> str:
        return self.fen

    @cached_property
    def problem(self) -> Problem:
        return only_mate(msgspec.json.decode(self.encoded, type=Problem))


class Attempt(models.Model):
    """The first answer given when a drill came up. Later tries are free."""

    drill = models.ForeignKey(Drill, models.CASCADE, related_name="attempts")
    made_at = models.DateTimeField(default=timezone.now)
    answer = models.CharField(max_length=200, help_text="As people write moves.")
    correct = models.BooleanField()
    seconds = models.FloatField()

    class Meta:
        ordering = ["made_at", "id"]

    def __str__(self) -> str:
        return self.answer


class Trial(models.Model):
    """A move tried on a board, waiting for the engine's verdict and reply."""

    key = models.UUIDField(default=uuid.uuid4, unique=True)
    fen = models.CharField(max_length=100)
    moves = models.JSONField(help_text="UCI moves from `fen`; the last is the one to judge.")
    opponent_rating = models.IntegerField(
        null=True, help_text="Of a human-like reply; empty for the engine's."
    )
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    rating = models.IntegerField(null=True, help_text="At which to say how often players choose the move.")
    lines = models.BooleanField(default=False, help_text="Give the best lines after `moves`, not a verdict.")
    answer = models.JSONField(null=True)
    created = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return str(self.key)


class Puzzle(models.Model):
    """A position from Lichess's puzzle file, which an operator added to the library."""

    fen = models.CharField(max_length=100, unique=True)
    habit = models.CharField(max_length=30)
    line = models.CharField(max_length=200, help_text="UCI moves, separated by spaces.")
    last_move = models.CharField(max_length=5)
    difficulty = models.IntegerField(help_text="Lichess's puzzle rating.")

    class Meta:
        indexes = [models.Index(fields=["habit", "difficulty"], name="puzzle_level")]

    def __str__(self) -> str:
        return self.fen
