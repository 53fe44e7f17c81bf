import datetime as dt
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
    """Either so many drills on a habit, from each student's own practice, or the same positions for all."""

    coach = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="assignments")
    classroom = models.ForeignKey(Classroom, models.SET_NULL, null=True, related_name="assignments")
    title = models.CharField(max_length=100)
    habit = models.CharField(max_length=30, blank=True)
    topic = models.CharField(max_length=30, blank=True, help_text="On which the library gave its positions.")
    level = models.IntegerField(null=True, help_text="The rating that they were chosen for.")
    goal = models.IntegerField(help_text="Answers that finish it. 0 if none of its positions could be set.")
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
    pgn = models.TextField(blank=True, help_text="A lesson's chapter, as it was when this was set.")
    play_out = models.BooleanField(default=False)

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
    set_again = models.ManyToManyField(Attempt, related_name="+", help_text="Answers that no longer count.")
    extended_to = models.DateField(null=True, help_text="This student's own due date, if it is later.")
    finished = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["assignment", "student"], name="homework_once")]

    def __str__(self) -> str:
        return f"{self.assignment} for {self.student}"

    @property
    def due(self) -> dt.date:
        return self.extended_to or self.assignment.due


class Note(models.Model):
    """On a game, or on an answer to homework."""

    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="notes")
    answer = models.ForeignKey(Attempt, models.CASCADE, null=True, related_name="notes")
    reply_to = models.ForeignKey("self", models.SET_NULL, null=True, related_name="replies")
    is_news = models.BooleanField(
        default=False, help_text="The other side is told of it, until they read it."
    )
    read_by = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="notes")
    ply = models.IntegerField(null=True, help_text="The move that it is about. Empty for the whole game.")
    text = models.TextField(max_length=2000)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.text[:50]

    def get_absolute_url(self) -> str:
        if self.answer_id:
            return reverse("teaching:answer", args=[self.answer_id])
        ply = f"?ply={self.ply}" if self.ply else ""
        return reverse("coaching:game", args=[self.game_id]) + ply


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
