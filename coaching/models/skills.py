from functools import cached_property

from django.conf import settings
from django.db import models
from django.utils import timezone

from coaching.models.style import VERSION_HELP
from engine.skills.games import JudgedMoves
from games.models import Game
from schemas.stored import from_json


class JudgedGame(models.Model):
    """Each of the player's moves in a reviewed game, beside what a peer would have done."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="judged")
    version = models.CharField(max_length=16, help_text=VERSION_HELP)
    reviewed_at = models.DateTimeField(help_text="That of the review it was made from.")
    decisive_ply = models.IntegerField(null=True)
    encoded = models.TextField(help_text="engine.skills.games.JudgedMoves, as JSON.")

    def __str__(self) -> str:
        return f"Judged moves of game {self.game_id}"

    @cached_property
    def judged(self) -> JudgedMoves:
        return from_json(self.encoded, JudgedMoves)


class HabitSlips(models.Model):
    """One game's slips of a habit's kind. A habit that had no chance in the game has no row."""

    judged = models.ForeignKey(JudgedGame, models.CASCADE, related_name="habit_slips")
    habit = models.CharField(max_length=30)
    slips = models.IntegerField()
    moves = models.IntegerField(help_text="Those in which such a slip was possible.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["judged", "habit"], name="slips_once_a_habit")]

    def __str__(self) -> str:
        return f"{self.habit} in game {self.judged_id}"


class WeeklyGoal(models.Model):
    """A goal that a player took for their next ten games. The figures are those that they were shown."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="goals")
    scale = models.CharField(max_length=40)
    measure = models.CharField(max_length=30)
    habit = models.CharField(max_length=30, blank=True, help_text="The one that is practised for it.")
    baseline = models.FloatField()
    target = models.IntegerField()
    newest_game = models.DateTimeField(help_text="Games that began after this count toward it.")
    taken_at = models.DateTimeField(default=timezone.now)
    by_email = models.BooleanField(default=False, help_text="The player asked for its report by email.")
    mailed = models.BooleanField(default=False)
    result = models.FloatField(null=True, help_text="Empty until the player moves on to another goal.")
    games_done = models.IntegerField(default=0, help_text="This and the next two are kept for dashboards.")
    value_so_far = models.FloatField(default=0)
    on_target = models.BooleanField(null=True)

    class Meta:
        ordering = ["-taken_at", "-id"]
        constraints = [
            models.UniqueConstraint(
                fields=["player"], condition=models.Q(result__isnull=True), name="one_goal_at_a_time"
            )
        ]

    def __str__(self) -> str:
        return f"{self.measure} from {self.taken_at:%Y-%m-%d}"
