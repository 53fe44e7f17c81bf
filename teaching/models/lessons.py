import datetime as dt
import uuid

from django.conf import settings
from django.db import models
from django.urls import reverse

from accounts.models import Classroom
from accounts.versions import version_of
from practice.models import Exercise

ANNOUNCED_FOR = dt.timedelta(hours=4)
"""How long a live lesson that nobody ends is taken to be under way."""


class Lesson(models.Model):
    """A coach's positions in teaching order. It can be taught to, and set for, any of their students."""

    coach = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="lessons")
    title = models.CharField(max_length=100)
    notes = models.TextField(blank=True, max_length=5000, help_text="For the coach alone.")
    classroom = models.ForeignKey(Classroom, models.SET_NULL, null=True, related_name="+")
    student = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="This or the class is whom it was drafted for.",
    )
    changed = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["-changed", "-id"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("teaching:lesson", args=[self.pk])

    @property
    def version(self) -> str:
        return version_of(self.title, self.notes)


class WaitingStudy(models.Model):
    """A large file, which a job reads into its lesson's chapters."""

    lesson = models.OneToOneField(Lesson, models.CASCADE, primary_key=True, related_name="waiting_study")
    text = models.TextField(blank=True, help_text="Empty once it has been refused.")
    fault = models.TextField(blank=True, help_text="Why it was refused.")

    def __str__(self) -> str:
        return f"Study for lesson {self.lesson_id}"


class Chapter(models.Model):
    """One position of a lesson. Its question, lines, comments and arrows are all in its PGN."""

    lesson = models.ForeignKey(Lesson, models.CASCADE, related_name="chapters")
    place = models.IntegerField(help_text="From 1.")
    title = models.CharField(max_length=100)
    pgn = models.TextField()
    play_out = models.BooleanField(default=False, help_text="As homework it is played against the engine.")

    class Meta:
        ordering = ["place", "id"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("teaching:chapter", args=[self.pk])

    @property
    def version(self) -> str:
        return version_of(self.title, self.pgn, self.play_out)


class LiveLesson(models.Model):
    """A lesson being taught, to a class or to one student. It outlives the lesson and the class."""

    class Mode(models.TextChoices):
        FOLLOW = "follow"
        HANDED = "handed"
        ASKING = "asking"
        SHOWN = "shown"
        ENDED = "ended"

    key = models.UUIDField(default=uuid.uuid4, unique=True)
    coach = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    title = models.CharField(max_length=100)
    lesson = models.ForeignKey(Lesson, models.SET_NULL, null=True, related_name="taught")
    classroom = models.ForeignKey(Classroom, models.SET_NULL, null=True, related_name="+")
    student = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    started = models.DateTimeField(auto_now_add=True)
    version = models.IntegerField(default=1, help_text="Rises with everything that a follower should see.")
    led_version = models.IntegerField(default=1, help_text="That of the last change but a join or an answer.")
    mode = models.CharField(max_length=10, choices=Mode, default=Mode.FOLLOW)
    chapter = models.ForeignKey(Chapter, models.SET_NULL, null=True, related_name="+")
    board = models.JSONField(help_text="A teaching.live.board.LiveBoard.")
    handed_to = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    handed_white = models.BooleanField(default=True, help_text="The side that they were handed.")

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return str(self.key)

    def get_absolute_url(self) -> str:
        return reverse("teaching:live", args=[self.key])


class Follower(models.Model):
    """A student who has joined a live lesson."""

    live = models.ForeignKey(LiveLesson, models.CASCADE, related_name="followers")
    student = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["live", "student"], name="follows_once")]

    def __str__(self) -> str:
        return f"{self.student} at {self.live}"


class AskedQuestion(models.Model):
    """A question that a coach put to everyone in a live lesson. The answers are attempts at its exercise."""

    live = models.ForeignKey(LiveLesson, models.CASCADE, related_name="questions")
    exercise = models.OneToOneField(Exercise, models.CASCADE, related_name="asked")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Question {self.exercise_id} at {self.live}"


class LogEntry(models.Model):
    """A lesson that a student had. They and all their coaches can read it."""

    student = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="lesson_log")
    coach = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    day = models.DateField()
    text = models.TextField(max_length=2000)
    lesson = models.ForeignKey(Lesson, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["-day", "-id"]

    def __str__(self) -> str:
        return self.text[:50]
