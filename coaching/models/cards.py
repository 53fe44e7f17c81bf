from django.conf import settings
from django.db import models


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
    version = models.SmallIntegerField(default=1, help_text="Of the format of `encoded`.")
    encoded = models.TextField(help_text="The whole PlayerSummary, as JSON.")

    def __str__(self) -> str:
        return f"Summary of player {self.player_id}"
