import datetime as dt
import uuid

import chess
from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from games.notation import board_after

OFFER_LASTS, KEPT_FOR = dt.timedelta(days=1), dt.timedelta(days=30)


class LiveGames(models.QuerySet["LiveGame"]):
    def of(self, player_id: int) -> "LiveGames":
        return self.filter(Q(white=player_id) | Q(black=player_id))

    def under_way(self) -> "LiveGames":
        return self.filter(stage=LiveGame.Stage.PLAYING)

    def expired(self, now: dt.datetime) -> "LiveGames":
        """Old offers, and games that ended long ago, which their players have among their own."""
        offers = Q(stage=LiveGame.Stage.OFFERED, started__lt=now - OFFER_LASTS)
        return self.filter(offers | Q(stage=LiveGame.Stage.OVER, turn_began__lt=now - KEPT_FOR))


class LiveGame(models.Model):
    """A game on the site, from its offer to its result.

    An empty seat is the computer's, or in a game with no `level` that of a deleted account.
    """

    class Stage(models.TextChoices):
        OFFERED = "offered"
        PLAYING = "playing"
        OVER = "over"

    class Reason(models.TextChoices):
        """Why it ended."""

        MATE = "mate"
        RESIGNED = "resigned"
        FLAG = "flag"
        AGREED = "agreed"
        STALEMATE = "stalemate"
        REPETITION = "repetition"
        FIFTY_MOVES = "fifty_moves"
        BARE = "bare"
        FLAG_AND_BARE = "flag_and_bare"
        TOO_LONG = "too_long"
        ADJUDICATED = "adjudicated"
        CALLED_OFF = "called_off"

    key = models.UUIDField(default=uuid.uuid4, help_text="Names it among its players' games, on any site.")
    white = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    black = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    level = models.IntegerField(null=True, help_text="The rating that the computer imitates.")
    coached = models.BooleanField(default=False)
    paired = models.BooleanField(default=False, help_text="A club night paired it, and records its result.")
    offered_by_white = models.BooleanField(default=True)
    stage = models.CharField(max_length=10, choices=Stage, db_index=True)
    version = models.IntegerField(default=0)
    started = models.DateTimeField(default=timezone.now)

    start_fen = models.CharField(max_length=100, default=chess.STARTING_FEN)
    moves = models.JSONField(default=list, help_text="In UCI.")
    given = models.IntegerField(default=0, help_text="The first plies, which were set up and not played.")
    fen = models.CharField(max_length=100, help_text="After the moves.")

    base = models.IntegerField(default=0, help_text="Seconds for each side. 0 for no clock.")
    increment = models.IntegerField(default=0)
    clocks = models.JSONField(default=list, help_text="The mover's seconds after each ply.")
    turn_began = models.DateTimeField(default=timezone.now)
    witnessed = models.DateTimeField(null=True, help_text="When the site was last known to be running.")
    lag_used = models.JSONField(default=dict, help_text="Seconds of each colour's reserve that have gone.")

    draw_offer = models.BooleanField(null=True, help_text="Whether it is White's. Empty if there is none.")
    offered_at = models.JSONField(default=dict, help_text="The ply of each colour's last offer of a draw.")
    slip = models.TextField(blank=True, help_text="The Reason of a slip that may be taken back, as JSON.")
    judged = models.IntegerField(default=0, help_text="Plies that a coached game has finished looking at.")
    result = models.CharField(max_length=7, default="*")
    reason = models.CharField(max_length=15, choices=Reason, blank=True)
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="earlier")

    objects = LiveGames.as_manager()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Game {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("play:game", args=[self.pk])

    def board(self) -> chess.Board:
        return board_after(self.start_fen, self.moves)

    @property
    def white_to_move(self) -> bool:
        return " w " in self.fen

    @property
    def minutes(self) -> float:
        return self.base / 60

    @property
    def players(self) -> list[int]:
        return [pk for pk in (self.white_id, self.black_id) if pk]

    @property
    def computer_to_move(self) -> bool:
        mover = self.white_id if self.white_to_move else self.black_id
        return self.stage == self.Stage.PLAYING and mover is None
