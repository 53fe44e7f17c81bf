from django.conf import settings
from django.db import models
from django.urls import reverse

from games.models import Game
from practice.models import Attempt


class Note(models.Model):
    """What someone wrote on a player's game or answer. It outlives both."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="notes_about")
    game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="notes")
    answer = models.ForeignKey(Attempt, models.SET_NULL, null=True, related_name="notes")
    reply_to = models.ForeignKey("self", models.SET_NULL, null=True, related_name="replies")
    is_news = models.BooleanField(
        default=False, help_text="The other side is told of it, until they read it."
    )
    read_by = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="notes")
    ply = models.IntegerField(null=True, help_text="The move that it is about. Empty for the whole game.")
    subject = models.CharField(max_length=200, blank=True, help_text="Its game's opponent, day and move.")
    fen = models.CharField(max_length=100, blank=True, help_text="The position that it was written on.")
    text = models.TextField(max_length=2000)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.text[:50]

    def get_absolute_url(self) -> str:
        if self.answer_id:
            return reverse("teaching:answer", args=[self.answer_id])
        if not self.game_id:
            return reverse("teaching:note", args=[self.reply_to_id or self.pk])
        ply = f"?ply={self.ply}" if self.ply else ""
        return reverse("coaching:game", args=[self.game_id]) + ply
