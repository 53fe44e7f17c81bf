from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import Classroom
from play.models import LiveGame
from teaching.models.events import EventGame


class ClubNight(models.Model):
    """A tournament that the site pairs. Its results are the class's event games."""

    class System(models.TextChoices):
        SWISS = "swiss", _("Swiss: a few rounds, against players on the same score")
        ROUND_ROBIN = "round_robin", _("Round robin: everyone plays everyone")

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="nights")
    name = models.CharField(max_length=80)
    system = models.CharField(max_length=12, choices=System)
    base = models.IntegerField(help_text="Seconds for each side, in games on the site. 0 for no clock.")
    increment = models.IntegerField()
    for_ladder = models.BooleanField()
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("teaching:night", args=[self.pk])


class NightEntry(models.Model):
    """A player of a club night. It outlives their account, because others' tie-breaks rest on it."""

    night = models.ForeignKey(ClubNight, models.CASCADE, related_name="entries")
    student = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    strength = models.FloatField(help_text="Their ladder rating when they entered, which seeds them.")
    on_site = models.BooleanField(default=False, help_text="They have a screen to play on.")

    class Meta:
        ordering = ["-strength", "id"]
        constraints = [models.UniqueConstraint(fields=["night", "student"], name="in_a_night_once")]

    def __str__(self) -> str:
        return self.student.name if self.student else str(_("a former player"))


class NightBoard(models.Model):
    """One pairing. With no Black it is a bye."""

    night = models.ForeignKey(ClubNight, models.CASCADE, related_name="boards")
    round = models.IntegerField()
    day = models.DateField()
    white = models.ForeignKey(NightEntry, models.CASCADE, related_name="+")
    black = models.ForeignKey(NightEntry, models.CASCADE, null=True, related_name="+")
    live = models.OneToOneField(LiveGame, models.SET_NULL, null=True, related_name="+")
    game = models.OneToOneField(
        EventGame, models.SET_NULL, null=True, related_name="+", help_text="It has the result."
    )

    class Meta:
        ordering = ["round", "id"]

    def __str__(self) -> str:
        return f"{self.white} - {self.black or 'bye'}"
