from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import Classroom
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
    """Teams are lists of user ids, so that a result outlives an account: others' ratings rest on it."""

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="matches")
    day = models.DateField()
    first = models.JSONField()
    second = models.JSONField()
    result = models.CharField(max_length=10, choices=RESULT_CHOICES)
    fingerprint = models.CharField(max_length=64, blank=True, help_text="Of its game, if it came from a PGN.")

    class Meta:
        ordering = ["-day", "-id"]
        constraints = [
            models.UniqueConstraint(
                fields=["classroom", "fingerprint"],
                condition=~models.Q(fingerprint=""),
                name="a_game_counts_once",
            )
        ]

    def __str__(self) -> str:
        return f"{self.first} against {self.second}"
