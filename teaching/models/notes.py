from django.conf import settings
from django.db import models
from django.urls import reverse

from games.models import Game
from practice.models import Attempt


class Note(models.Model):
    """On a game, or on an answer to homework."""

    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="notes")
    answer = models.ForeignKey(Attempt, models.CASCADE, null=True, related_name="notes")
    reply_to = models.ForeignKey("self", models.SET_NULL, null=True, related_name="replies")
    is_news = models.BooleanField(
        default=False, help_text="The other side is told of it, until they read it."
    )
    read_by = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="notes")
    ply = models.IntegerField(null=True, help_text="The move that it is about. Empty for the whole game.")
    text = models.TextField(max_length=2000)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.text[:50]

    def get_absolute_url(self) -> str:
        if self.answer_id:
            return reverse("teaching:answer", args=[self.answer_id])
        ply = f"?ply={self.ply}" if self.ply else ""
        return reverse("coaching:game", args=[self.game_id]) + ply
