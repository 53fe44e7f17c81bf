from django.conf import settings
from django.db import models

from games.models import Game

VERSION_HELP = "Names the weights that made it."


class Forecast(models.Model):
    """What players of the same rating would play at the moments that a game's review picked out."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="forecast")
    version = models.CharField(max_length=16, help_text=VERSION_HELP)
    reviewed_at = models.DateTimeField(help_text="That of the review it was made for.")
    rating = models.IntegerField()
    chances = models.JSONField(help_text="By the plies played before: the probability of each UCI move.")

    def __str__(self) -> str:
        return f"Forecast for game {self.game_id}"


class GameStyle(models.Model):
    """What one game adds to its player's style."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="style")
    version = models.CharField(max_length=16, help_text=VERSION_HELP)
    game_revision = models.IntegerField()
    decisions = models.IntegerField()
    sums = models.JSONField(help_text="The gradient, then the rows of the curvature.")
    encoded = models.TextField(help_text="An engine.style.traits.Count for each trait, as JSON.")

    def __str__(self) -> str:
        return f"Style of game {self.game_id}"


class StyleProfile(models.Model):
    """A player's style over their newest games."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="style_profile"
    )
    listed = models.BooleanField(default=False, help_text="The player agreed to be shown to similar players.")
    version = models.CharField(max_length=16, blank=True, help_text=VERSION_HELP)
    games = models.IntegerField(default=0)
    decisions = models.IntegerField(default=0)
    rating = models.IntegerField(null=True, help_text="The median in those games.")
    vector = models.JSONField(default=list)
    encoded = models.TextField(default="[]", help_text="A StoredTrait for each trait, as JSON.")

    def __str__(self) -> str:
        return f"Style of player {self.player_id}"
