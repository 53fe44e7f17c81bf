import datetime as dt

from django.conf import settings
from django.db import models
from django.urls import reverse

from accounts.models import Classroom
from practice.models import Attempt, Exercise


class Assignment(models.Model):
    """Either so many drills on a habit, from each student's own practice, or the same positions for all."""

    coach = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="assignments")
    classroom = models.ForeignKey(Classroom, models.SET_NULL, null=True, related_name="assignments")
    title = models.CharField(max_length=100)
    habit = models.CharField(max_length=30, blank=True)
    topic = models.CharField(max_length=30, blank=True, help_text="On which the library gave its positions.")
    level = models.IntegerField(null=True, help_text="The rating that they were chosen for.")
    unit = models.CharField(max_length=30, blank=True, help_text="The unit of the course that it sets.")
    goal = models.IntegerField(help_text="Answers that finish it. 0 if none of its positions could be set.")
    due = models.DateField()
    created = models.DateTimeField(auto_now_add=True)
    withdrawn = models.BooleanField(
        default=False, help_text="It is owed no more. Its answers and notes stay."
    )

    class Meta:
        ordering = ["-due", "-id"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("teaching:assignment", args=[self.pk])


class SetPosition(models.Model):
    """One position of an assignment. It gets its exercise once the engine has scored it."""

    class State(models.TextChoices):
        WAITING = "waiting"
        READY = "ready"
        UNFAIR = "unfair"

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="positions")
    fen = models.CharField(max_length=100)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    pgn = models.TextField(blank=True, help_text="A lesson's chapter, as it was when this was set.")
    play_out = models.BooleanField(default=False)
    exercise = models.ForeignKey(Exercise, models.SET_NULL, null=True, related_name="set_positions")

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
