import datetime as dt
import uuid
from functools import cached_property

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from engine.drills.problem import Kind, Problem
from games.models import Game
from openings.models import KeptLine
from schemas.stored import from_json, to_json

PRIOR_DOUBT = 250


class Exercise(models.Model):
    """A position, a question, its answers and why. These never change, and outlive the game or lesson."""

    class Source(models.TextChoices):
        GAME = "game"
        LIBRARY = "library"
        REPERTOIRE = "repertoire"
        COACH = "coach"
        COURSE = "course"

    source = models.CharField(max_length=10, choices=Source)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        null=True,
        related_name="exercises",
        help_text="The player whose game or repertoire it is from. Empty for one that players share.",
    )
    kind = models.CharField(
        max_length=10, blank=True, help_text="Empty for a position with no fair answer, which is never set."
    )
    habit = models.CharField(
        max_length=30, blank=True, help_text="Empty for a line, and for a coach's choice."
    )
    fen = models.CharField(max_length=100)
    last_move = models.CharField(max_length=5, blank=True, help_text="The one that led here, in UCI.")
    quiet = models.BooleanField(default=False)
    pattern = models.CharField(max_length=30, blank=True, help_text="The motif or idea that it teaches.")
    encoded = models.TextField(blank=True, help_text="Its Problem, as JSON.")
    game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="exercises")
    ply = models.IntegerField(default=0, help_text="Plies of the game that come before it.")
    difficulty = models.FloatField(
        null=True, help_text="Its practice rating, which answers move. Empty if it has none."
    )
    doubt = models.FloatField(default=PRIOR_DOUBT, help_text="The standard deviation of `difficulty`.")
    unit = models.CharField(max_length=30, blank=True, help_text="The key of its unit in the course.")
    course_key = models.CharField(
        max_length=60,
        null=True,
        blank=True,
        unique=True,
        help_text="Names the entry of a unit's file that it was made from.",
    )

    class Meta:
        indexes = [models.Index(fields=["fen", "habit"], name="exercise_position")]

    def __str__(self) -> str:
        return self.fen

    @classmethod
    def posing(cls, problem: Problem, source: Source, **origin: object) -> "Exercise":
        """An unsaved exercise. `origin` are the columns that say where it is from."""
        encoded = to_json(problem)
        columns = {
            "pattern": problem.reason.pattern if problem.reason else "",
            "difficulty": problem.difficulty,
        }
        return cls(
            source=source,
            kind=problem.kind,
            fen=problem.fen,
            quiet=problem.quiet,
            encoded=encoded,
            **columns | origin,
        )

    @cached_property
    def problem(self) -> Problem:
        return from_json(self.encoded, Problem)

    @property
    def stars(self) -> str:
        """The squares to draw a star on, separated by spaces."""
        return " ".join(self.problem.squares) if self.kind == Kind.REACH else ""

    @property
    def from_library(self) -> bool:
        return self.source == self.Source.LIBRARY


class Schedule(models.Model):
    """One player's memory of an exercise. Pages and routes call it a drill, and name it by this row's id."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="schedules")
    exercise = models.ForeignKey(Exercise, models.CASCADE, related_name="schedules")
    kept_line = models.OneToOneField(
        KeptLine,
        models.SET_NULL,
        null=True,
        related_name="schedule",
        help_text="Set for as long as the exercise is a line of the player's repertoire.",
    )
    stability = models.FloatField(null=True, help_text="FSRS's, in days.")
    difficulty = models.FloatField(null=True, help_text="FSRS's, from 1 to 10.")
    answered_on = models.DateField(null=True, help_text="The player's own day. Empty while it is fresh.")
    due = models.DateField(null=True, help_text="Empty while it is fresh, and if it does not come back.")
    wants_follow_up = models.BooleanField(
        default=False, help_text="Its pattern is to be asked in another position, which is not ready yet."
    )
    follows = models.ForeignKey(
        "self",
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="The miss whose pattern it asks again.",
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "exercise"], name="one_schedule_an_exercise")
        ]

    def __str__(self) -> str:
        return f"Exercise {self.exercise_id} for player {self.player_id}"

    def get_absolute_url(self) -> str:
        return reverse("practice:drill", args=[self.pk])

    def is_open(self, today: dt.date) -> bool:
        """Whether an answer on that day would count."""
        return self.answered_on is None or (self.due is not None and self.due <= today)


class Attempt(models.Model):
    """The first answer given when an exercise came up. Later tries are free."""

    schedule = models.ForeignKey(Schedule, models.CASCADE, related_name="attempts")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        related_name="+",
        db_index=False,
        help_text="This and the next follow from its schedule, so that counting practice needs no join.",
    )
    is_practice = models.BooleanField(
        default=True, help_text="It neither answers a live lesson's question nor finds the player's level."
    )
    made_at = models.DateTimeField(default=timezone.now)
    answer = models.CharField(max_length=200, help_text="As people write moves.")
    moves = models.CharField(max_length=200, blank=True, help_text="The same in UCI, separated by spaces.")
    correct = models.BooleanField(null=True, help_text="Empty if the question had no set answer.")
    helped = models.BooleanField(default=False, help_text="A hint had named the piece.")
    seconds = models.FloatField()
    rating = models.IntegerField(
        null=True, help_text="The player's practice rating after it, if it moved that."
    )

    class Meta:
        ordering = ["made_at", "id"]
        indexes = [
            models.Index(fields=["player", "made_at", "is_practice", "correct"], name="attempt_newest")
        ]

    def __str__(self) -> str:
        return self.answer

    @property
    def exercise(self) -> Exercise:
        return self.schedule.exercise


class AnswerUnderWay(models.Model):
    """What a player has done in an exercise so far. It is stored so that a reload undoes none of it."""

    schedule = models.OneToOneField(Schedule, models.CASCADE, primary_key=True, related_name="under_way")
    counts = models.BooleanField(help_text="False in a free try, from which nothing carries over.")
    shown_at = models.DateTimeField(null=True, help_text="When a timed exercise's clock started.")
    threat_named = models.BooleanField(default=False)
    threat = models.CharField(max_length=5, blank=True, help_text="In UCI. Empty says that there is none.")
    line = models.JSONField(default=list, help_text="UCI moves: those played, then those up to the point.")
    hints = models.JSONField(default=dict, help_text="How many were taken, by the plies played before them.")

    def __str__(self) -> str:
        return f"Answer under way to schedule {self.schedule_id}"

    @property
    def help_taken(self) -> int:
        """The furthest step of any move's hints."""
        return max(self.hints.values(), default=0)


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
    pattern = models.CharField(max_length=30, blank=True)
    line = models.CharField(max_length=200, help_text="UCI moves, separated by spaces.")
    last_move = models.CharField(max_length=5)
    difficulty = models.IntegerField(help_text="Lichess's puzzle rating.")

    class Meta:
        indexes = [
            models.Index(fields=["habit", "difficulty"], name="puzzle_level"),
            models.Index(fields=["pattern", "difficulty"], name="puzzle_theme"),
        ]

    def __str__(self) -> str:
        return self.fen


class SideTopic(models.Model):
    """The habit and the theme that a player last asked to practise beside their focus."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )
    habit = models.CharField(max_length=30, blank=True)
    theme = models.CharField(max_length=30, blank=True, help_text="A pattern's key.")

    def __str__(self) -> str:
        return self.habit or self.theme


class PracticeRating(models.Model):
    """How hard an exercise a player solves half of the time, on the scale of Lichess's puzzle ratings."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="practice_ratings")
    theme = models.CharField(max_length=30, blank=True, help_text="A pattern's key. Empty for all together.")
    mu = models.FloatField()
    sigma = models.FloatField()
    answers = models.IntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "theme"], name="one_rating_a_theme")]

    def __str__(self) -> str:
        return f"{self.theme or 'overall'} {self.mu:.0f}"


class UnitProgress(models.Model):
    """How far a player is in a unit of the course. It outlives any change to the unit's file."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="unit_progress")
    unit = models.CharField(max_length=30)
    touched = models.DateTimeField(null=True, help_text="When last worked on. Empty after a new placement.")
    answered = models.IntegerField(default=0, help_text="Exercises, not counting the check.")
    unaided = models.IntegerField(default=0, help_text="Those that were right at once, with no hint.")
    checks_taken = models.IntegerField(default=0, help_text="To their end.")
    check_after = models.BigIntegerField(
        default=0, help_text="The newest attempt's id when this check began."
    )
    check_failed = models.BooleanField(default=False, help_text="And no other has been begun.")
    done_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "unit"], name="one_progress_a_unit")]

    def __str__(self) -> str:
        return f"{self.unit} for player {self.player_id}"


class Placement(models.Model):
    """The level of the course from which a player starts."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )
    level = models.IntegerField(null=True, help_text="Empty until it has been found or chosen.")
    asking_after = models.BigIntegerField(
        null=True, help_text="The newest attempt's id when the questions began. Empty once they are over."
    )

    def __str__(self) -> str:
        return f"Level {self.level} for player {self.player_id}"
