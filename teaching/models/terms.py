from django.conf import settings
from django.db import models
from django.urls import reverse

from accounts.models import Classroom


class Term(models.Model):
    """Some weeks of a class, on the course. The class's coaches share it."""

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="terms")
    title = models.CharField(max_length=80)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("teaching:term", args=[self.pk])


class Meeting(models.Model):
    term = models.ForeignKey(Term, models.CASCADE, related_name="meetings")
    day = models.DateField()

    class Meta:
        ordering = ["day"]
        constraints = [models.UniqueConstraint(fields=["term", "day"], name="one_meeting_a_day")]

    def __str__(self) -> str:
        return f"{self.term} on {self.day}"

    def get_absolute_url(self) -> str:
        return reverse("teaching:meeting", args=[self.pk])


class PlannedUnit(models.Model):
    meeting = models.ForeignKey(Meeting, models.CASCADE, related_name="planned")
    unit = models.CharField(max_length=30)
    group = models.IntegerField(help_text="A GroupPlace's group, or 0 for the whole class.")

    class Meta:
        ordering = ["group", "id"]
        constraints = [models.UniqueConstraint(fields=["meeting", "unit", "group"], name="planned_once")]

    def __str__(self) -> str:
        return f"{self.unit} at {self.meeting}"


class GroupPlace(models.Model):
    """The group that a pupil works in for a term."""

    term = models.ForeignKey(Term, models.CASCADE, related_name="places")
    student = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    group = models.IntegerField(help_text="The level of the course at which the group began.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["term", "student"], name="one_group_a_term")]

    def __str__(self) -> str:
        return f"{self.student} in group {self.group}"


class Presence(models.Model):
    """Whether a pupil came. One who was not in the class when attendance was taken has no row."""

    meeting = models.ForeignKey(Meeting, models.CASCADE, related_name="presences")
    student = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    came = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["meeting", "student"], name="present_once")]

    def __str__(self) -> str:
        return f"{self.student} at {self.meeting}"
