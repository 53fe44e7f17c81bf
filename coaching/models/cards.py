from django.conf import settings
from django.db import models
from django.utils import timezone


class FirstCards(models.Model):
    """Where the games behind a player's first cards end. Only games after that can move a habit's status."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    scale = models.CharField(max_length=40)
    newest_game = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "scale"], name="first_cards_once")]

    def __str__(self) -> str:
        return f"{self.scale} up to {self.newest_game:%Y-%m-%d}"


class StoredSummary(models.Model):
    """A player's default window, counted in the background for pages that show many players at once."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="summary"
    )
    encoded = models.TextField(help_text="The whole PlayerSummary, as JSON.")

    def __str__(self) -> str:
        return f"Summary of player {self.player_id}"


class Commitment(models.Model):
    """A player started on a habit. What was promised then is kept, to be set against what follows."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="commitments")
    habit = models.CharField(max_length=30)
    made_at = models.DateTimeField(default=timezone.now)
    chosen_at = models.DateTimeField(
        default=timezone.now, help_text="The habit chosen last is the one that new positions come from."
    )
    scale = models.CharField(max_length=40)
    estimate = models.FloatField(null=True, help_text="In Elo, before rounding. Empty if none was shown.")
    fixable_fraction = models.FloatField()
    rating = models.IntegerField(null=True)

    class Meta:
        ordering = ["-chosen_at", "-id"]
        verbose_name = "start on a habit"
        verbose_name_plural = "calibration"

    def __str__(self) -> str:
        return f"{self.habit} from {self.made_at:%Y-%m-%d}"
