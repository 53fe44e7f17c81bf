from functools import cached_property

import msgspec
from django.conf import settings
from django.db import models
from django.urls import reverse

from accounts.models import Classroom
from coaching.models.practice import Attempt
from games.models import Game
from games.record import GameRecord, Skipped


class Assignment(models.Model):
    """Either so many drills on a habit, from each student's own games, or the same positions for all."""

    coach = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="assignments")
    classroom = models.ForeignKey(Classroom, models.SET_NULL, null=True, related_name="assignments")
    title = models.CharField(max_length=100)
    habit = models.CharField(max_length=30, blank=True)
    goal = models.IntegerField(help_text="Answers that finish it.")
    due = models.DateField()
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-due", "-id"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("teaching:assignment", args=[self.pk])


class SetPosition(models.Model):
    class State(models.TextChoices):
        WAITING = "waiting"
        READY = "ready"
        UNFAIR = "unfair"

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="positions")
    fen = models.CharField(max_length=100)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.fen

    @property
    def white_to_move(self) -> bool:
        return " w " in self.fen


class Homework(models.Model):
    """One student's part of an assignment."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="homework")
    student = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="homework")
    answers = models.ManyToManyField(Attempt, related_name="+")
    finished = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["assignment", "student"], name="homework_once")]

    def __str__(self) -> str:
        return f"{self.assignment} for {self.student}"


class Note(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="notes")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="notes")
    ply = models.IntegerField(null=True, help_text="The move that it is about. Empty for the whole game.")
    text = models.TextField(max_length=2000)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.text[:50]


class Tournament(models.Model):
    """A coach's upload, kept so that names which matched nobody can be given to a student later."""

    coach = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="tournaments")
    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="tournaments")
    name = models.CharField(max_length=200)
    for_ladder = models.BooleanField()
    encoded = models.TextField(help_text="Its GameRecords and its Skipped games, as two JSON lists.")
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("teaching:tournament", args=[self.pk])

    @cached_property
    def contents(self) -> tuple[list[GameRecord], list[Skipped]]:
        records, skipped = msgspec.json.decode(self.encoded, type=tuple[list[GameRecord], list[Skipped]])
        return records, [one.in_words() for one in skipped]

    @property
    def students(self) -> dict[str, int]:
        """For each name key, the id of the student who got those games."""
        return dict(self.players.values_list("name_key", "student"))


class TournamentPlayer(models.Model):
    """A name in a tournament's file, and the student whom it means."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="players")
    name_key = models.TextField()
    student = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "name_key"], name="a_name_is_one_student")
        ]

    def __str__(self) -> str:
        return self.name_key
