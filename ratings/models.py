from functools import cached_property

from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import Classroom, User
from ratings.trueskill import Result

RESULT_CHOICES = [
    (Result.FIRST.value, _("White or team A won")),
    (Result.DRAW.value, _("Drawn")),
    (Result.SECOND.value, _("Black or team B won")),
]


class LadderRules(models.Model):
    """A class without a row has the default rules."""

    classroom = models.OneToOneField(Classroom, models.CASCADE, primary_key=True, related_name="+")
    parameters = models.JSONField(help_text="The fields of ratings.trueskill.Rules.")

    def __str__(self) -> str:
        return f"Rules of class {self.classroom_id}"


class Match(models.Model):
    """One result. It outlives a player's account, because others' ratings rest on it."""

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="matches")
    day = models.DateField()
    result = models.CharField(max_length=10, choices=RESULT_CHOICES)
    typed = models.BooleanField(
        default=True, help_text="A coach recorded it, whether or not a file has it too."
    )
    place = models.CharField(
        max_length=100, blank=True, help_text="If a file has it: text that sorts the day's games by round."
    )

    class Meta:
        ordering = ["-day", "-place", "-id"]

    def __str__(self) -> str:
        return f"{self.first} against {self.second}"

    @cached_property
    def first(self) -> list[int]:
        """The numbers of White or of team A. Costs no query after prefetching `players__entrant`."""
        return [one.entrant.number for one in self.players.all() if one.first]

    @cached_property
    def second(self) -> list[int]:
        return [one.entrant.number for one in self.players.all() if not one.first]


class LadderEntrant(models.Model):
    """Someone who has played on a class's ladder. When their account goes, this row stays with no name."""

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="+")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["classroom", "user"], name="on_a_ladder_once")]

    def __str__(self) -> str:
        return f"Player {self.number}"

    @property
    def number(self) -> int:
        """The entrant's user id. Once the account is gone it is negative, so that no newcomer can have it."""
        return self.user_id or -self.pk


class MatchPlayer(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="players")
    entrant = models.ForeignKey(LadderEntrant, models.CASCADE, related_name="+")
    first = models.BooleanField(help_text="On the first side: White, or team A.")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["match", "entrant"], name="in_a_match_once")]

    def __str__(self) -> str:
        return f"{self.entrant} in match {self.match_id}"


class Round(models.Model):
    """Pairings that a coach has made."""

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="rounds")
    day = models.DateField()
    resting = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Round of {self.day}"


class Pairing(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="pairings")
    first = models.ManyToManyField(User, related_name="+", help_text="White, or team A.")
    second = models.ManyToManyField(User, related_name="+")
    match = models.OneToOneField(Match, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Pairing {self.pk}"
