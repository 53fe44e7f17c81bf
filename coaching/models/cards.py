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
    """A focus that a player has or had. What its card promised is kept, to be set against what follows."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="commitments")
    habit = models.CharField(max_length=30, help_text="The key of a habit or of a routine.")
    automatic = models.BooleanField(
        default=False, help_text="The site chose it, and may change it on evidence."
    )
    begun = models.BooleanField(default=True, help_text="Someone chose it, or the player has practised it.")
    made_at = models.DateTimeField(default=timezone.now, help_text="When work began, once it has.")
    chosen_at = models.DateTimeField(default=timezone.now, help_text="The one chosen last is the focus.")
    scale = models.CharField(max_length=40)
    estimate = models.FloatField(null=True, help_text="In Elo, before rounding. Empty if none was shown.")
    fixable_fraction = models.FloatField()
    rating = models.IntegerField(null=True)
    losses = models.IntegerField(default=0, help_text="The reviewed losses that it was chosen from.")
    has_had_goal = models.BooleanField(
        default=False, help_text="Its first goal is set without being asked for."
    )
    change = models.CharField(
        max_length=10, blank=True, help_text="This and the next two are kept for dashboards."
    )
    tests = models.IntegerField(default=0, help_text="In the newest games.")
    met = models.IntegerField(default=0)

    class Meta:
        ordering = ["-chosen_at", "-id"]
        verbose_name = "start on a habit"
        verbose_name_plural = "calibration"

    def __str__(self) -> str:
        return f"{self.habit} from {self.made_at:%Y-%m-%d}"


class NewGames(models.Model):
    """Which of a player's games came with their latest sync or upload."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )
    after = models.BigIntegerField(default=0, help_text="They are the games with a higher id than this.")
    up_to = models.BigIntegerField(default=0, help_text="The highest id so far.")
    arriving = models.BooleanField(default=False, help_text="That import was still being read.")

    def __str__(self) -> str:
        return f"Games of player {self.player_id} after {self.after}"
