from functools import cached_property

import msgspec
from django.conf import settings
from django.db import models
from django.urls import reverse

from accounts.models import Classroom
from games.record import GameRecord, Skipped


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
