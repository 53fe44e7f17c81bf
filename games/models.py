from functools import cached_property

from django.conf import settings
from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.perspective import Outcome
from games.record import GameRecord, Site, Skipped, Speed
from schemas.stored import from_json

SITE_CHOICES = [(Site.LICHESS.value, "Lichess"), (Site.CHESSCOM.value, "Chess.com")]


class Import(models.Model):
    """One file, paste or linked account that games came from."""

    class State(models.TextChoices):
        RECEIVING = "receiving", _("Uploading")
        READING = "reading", _("Reading")
        NEEDS_OWNER = "needs_owner", _("Which player are you?")
        DONE = "done", _("Done")
        REFUSED = "refused", _("Could not be read")

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="imports")
    name = models.CharField(max_length=200)
    created = models.DateTimeField(auto_now_add=True)
    state = models.CharField(max_length=20, choices=State, default=State.READING)
    error = models.TextField(blank=True)
    owner_name = models.CharField(max_length=100, blank=True, help_text="The player's name in these games.")
    candidates = models.JSONField(default=list, help_text="[name, games] pairs to choose the owner from.")
    progress = models.FloatField(default=0, help_text="The share of the file that has been read, 0-1.")
    read = models.IntegerField(
        default=0, help_text="Games dealt with so far; a restart carries on from here."
    )
    added = models.IntegerField(default=0)
    duplicates = models.IntegerField(default=0)
    skipped = models.IntegerField(default=0)
    encoding = models.CharField(max_length=30, blank=True, help_text="As the player named it, if they did.")
    encoding_assumed = models.BooleanField(
        default=False, help_text="The file is not Unicode, and was read as Western European."
    )

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("games:import", args=[self.pk])


class ChessSite(models.Model):
    """The admin's switches for one site, and what all workers must agree on about it."""

    site = models.CharField(max_length=10, choices=SITE_CHOICES, primary_key=True)
    syncing = models.BooleanField("players may link accounts and sync", default=True)
    sign_in = models.BooleanField("players may sign in with Lichess", default=False)
    contact = models.CharField(
        max_length=200,
        blank=True,
        help_text="An email or web address, sent with each request so that the site can reach you. "
        "Empty means ELOCOACH_CONTACT, or else ELOCOACH_URL.",
    )
    quiet_until = models.DateTimeField(null=True, editable=False, help_text="Set by the site's last 429.")
    held_by = models.BigIntegerField(null=True, editable=False, help_text="The import that is fetching.")

    def __str__(self) -> str:
        return self.get_site_display()


class LinkedAccount(models.Model):
    """A username on a site. Its games all belong to one import, which each sync opens again."""

    class Standing(models.TextChoices):
        UNCHECKED = "unchecked"
        OPEN = "open"
        UNKNOWN = "unknown"
        CLOSED = "closed"

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="linked_accounts")
    source = models.OneToOneField(Import, models.CASCADE, related_name="account")
    site = models.CharField(max_length=10, choices=SITE_CHOICES)
    name = models.CharField(max_length=50)
    standing = models.CharField(max_length=10, choices=Standing, default=Standing.UNCHECKED)
    expected = models.IntegerField(default=0, help_text="Games on the site when it was linked, if known.")
    cursor = models.JSONField(default=dict, help_text="Where the next request goes on from.")
    failures = models.SmallIntegerField(default=0, help_text="Tries in a row that brought nothing.")
    asked = models.DateTimeField(default=timezone.now, help_text="When the last sync was asked for.")
    synced = models.DateTimeField(null=True, help_text="When the last sync finished.")

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint("player", "site", Lower("name"), name="an_account_is_linked_once")
        ]

    def __str__(self) -> str:
        return f"{self.name} ({self.get_site_display()})"


class UploadChunk(models.Model):
    """Part of a file that waits to be read. In the database, a worker on any machine can reach it."""

    source = models.ForeignKey(Import, models.CASCADE, related_name="chunks")
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"Part of import {self.source_id}"


class SkippedGame(models.Model):
    source = models.ForeignKey(Import, models.CASCADE, related_name="skipped_games")
    encoded = models.TextField(help_text="The reader's Skipped value, as JSON.")
    digest = models.CharField(max_length=64, default="", help_text="Of the game. Syncs overlap.")
    cause = models.CharField(max_length=20, blank=True, help_text="A key of games.skip_reasons.SENTENCES.")

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["source", "digest"], name="skipped_digest")]

    def __str__(self) -> str:
        return self.details.reason

    @property
    def number(self) -> int:
        """Its place in the file, as people count; 0 if it came from no file."""
        return self.details.index + 1

    @cached_property
    def details(self) -> Skipped:
        return from_json(self.encoded, Skipped).in_words()


class DeletedGame(models.Model):
    """A game that the player deleted. No sync brings it back, and nor does the import that held it."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="deleted_games")
    source = models.ForeignKey(Import, models.SET_NULL, null=True, related_name="+")
    key = models.CharField(max_length=64, help_text="The game's fingerprint, or its id on a site.")

    def __str__(self) -> str:
        return self.key


class Alias(models.Model):
    """A name under which a player appears in games."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="aliases")
    name = models.CharField(max_length=100)
    key = models.TextField(help_text="The name without case, accents or word order.")
    sources = models.ManyToManyField(
        Import, related_name="aliases", help_text="It goes with the last of these. With none, it was typed."
    )

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["player", "key"], name="one_alias_per_spelling")]

    def __str__(self) -> str:
        return self.name


class Game(models.Model):
    """One game from its owner's side. The columns beside `encoded` exist to be searched."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="games")
    sources = models.ManyToManyField(Import, related_name="games")
    fingerprint = models.CharField(max_length=64)
    likeness = models.CharField(max_length=64)
    site_id = models.CharField(max_length=64, blank=True)
    encoded = models.TextField(help_text="The whole GameRecord, as JSON.")
    revision = models.IntegerField(
        default=0, help_text="Rises when it is edited, or a second copy adds to it."
    )

    as_white = models.BooleanField()
    outcome = models.CharField(max_length=10, help_text="win, draw or loss; empty when unfinished.")
    opponent = models.CharField(max_length=100)
    rating = models.IntegerField(null=True)
    opponent_rating = models.IntegerField(null=True)
    site = models.CharField(max_length=10)
    speed = models.CharField(max_length=12)
    started = models.DateTimeField(help_text="For ordering; undated games come before all others.")
    date = models.DateField(null=True)
    ending = models.CharField(max_length=10)
    uncounted = models.CharField(max_length=12, blank=True)
    opening = models.CharField(max_length=200, blank=True)
    eco = models.CharField(max_length=10, blank=True)
    plies = models.IntegerField()
    has_clocks = models.BooleanField()

    class Meta:
        ordering = ["-started", "-id"]
        constraints = [
            models.UniqueConstraint(fields=["player", "fingerprint"], name="a_game_is_stored_once"),
            models.CheckConstraint(
                condition=models.Q(outcome__in=["", *map(str, Outcome)]), name="outcome_is_known"
            ),
            models.CheckConstraint(
                condition=models.Q(speed__in=list(map(str, Speed))), name="speed_is_known"
            ),
        ]
        indexes = [
            models.Index(fields=["player", "likeness"], name="game_likeness"),
            models.Index(fields=["player", "site_id"], name="game_site_id"),
            models.Index(
                fields=["player", "site", "speed", "uncounted", "-started", "-id"], name="game_window"
            ),
            models.Index(fields=["player", "-started", "-id"], name="game_newest"),
            models.Index(fields=["player", "outcome", "id"], name="game_outcome"),
        ]

    def __str__(self) -> str:
        return f"{self.record.white} - {self.record.black}"

    def get_absolute_url(self) -> str:
        return reverse("coaching:game", args=[self.pk])

    @cached_property
    def record(self) -> GameRecord:
        return from_json(self.encoded, GameRecord)

    @property
    def moves(self) -> int:
        return (self.plies + 1) // 2


class StoredTally(models.Model):
    """A `games.tallies.Tally`. Deleting one loses nothing."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    name = models.CharField(max_length=30)
    made_from = models.CharField(max_length=64, help_text="A hash of its inputs.")
    encoded = models.TextField(blank=True, help_text="Its value, as JSON. Empty while it is worked out.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "name"], name="one_tally_a_name")]

    def __str__(self) -> str:
        return f"{self.name} of player {self.player_id}"
