from functools import cached_property

from django.conf import settings
from django.db import models
from django.urls import reverse

from accounts.models import Classroom
from games.models import Game, Import
from games.record import Ending, GameRecord, Skipped
from ratings.models import Match
from schemas.stored import from_json


class EventGame(models.Model):
    """One game of a class's event, however many files it came in."""

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="event_games")
    encoded = models.TextField(help_text="The GameRecord as the files give it, as JSON.")
    fault = models.TextField(
        blank=True, help_text="If a move is illegal, the reader's Skipped value, as JSON."
    )
    event = models.CharField(max_length=200, blank=True, help_text="Its name without case or accents.")
    day = models.DateField()
    dated = models.BooleanField(help_text="False if no file gave a day that has come, so it has an upload's.")
    result = models.CharField(max_length=7, help_text="The file's, unless a coach has corrected it since.")
    for_ladder = models.BooleanField()
    kept_off = models.BooleanField(
        default=False, help_text="A coach has said not to rate it, whatever a file asks."
    )
    redated = models.BooleanField(
        default=False, help_text="A coach has given it another day than the file's."
    )
    played = models.BooleanField(null=True, help_text="A coach's word on it. Empty leaves it to the file.")
    removed = models.BooleanField(default=False, help_text="The row stays, so that no upload brings it back.")
    match = models.OneToOneField(Match, models.SET_NULL, null=True, related_name="event_game")

    class Meta:
        ordering = ["-day", "-id"]

    def __str__(self) -> str:
        return f"{self.record.white} - {self.record.black}"

    def get_absolute_url(self) -> str:
        return reverse("teaching:event_game", args=[self.pk])

    @cached_property
    def record(self) -> GameRecord:
        return from_json(self.encoded, GameRecord)

    @cached_property
    def seats(self) -> tuple["Seat", "Seat"]:
        """White's, then Black's. Costs no query after prefetching `seat_rows`."""
        white, black = sorted(self.seat_rows.all(), key=lambda seat: not seat.white)
        return white, black

    @property
    def is_unplayed(self) -> bool:
        if self.played is not None:
            return not self.played
        return self.record.ending in (Ending.FORFEIT, Ending.LEFT) and len(self.record.moves) < 2


class Seat(models.Model):
    """White or Black in an event game: the student who sat there, and their own copy of the game."""

    game = models.ForeignKey(EventGame, models.CASCADE, related_name="seat_rows")
    white = models.BooleanField()
    name_key = models.TextField(help_text="Of the name in the file.")
    student = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    settled = models.BooleanField(default=False, help_text="Until then, a student of that name may take it.")
    moved = models.BooleanField(
        default=False, help_text="A coach said who sat there, whatever the file says."
    )
    source = models.ForeignKey(Import, models.SET_NULL, null=True, related_name="seats")
    copy = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="seats")
    given = models.CharField(
        max_length=40,
        blank=True,
        help_text="Digests of what the student was last given, to tell when it changes.",
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "white"], name="one_seat_a_colour")]

    def __str__(self) -> str:
        return self.name

    @property
    def name_in_file(self) -> str:
        return self.game.record.white if self.white else self.game.record.black

    @property
    def name(self) -> str:
        return self.student.name if self.moved and self.student else self.name_in_file


class Namesake(models.Model):
    """A coach's word that a name in the class's files is not a student's, though it looks like theirs."""

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="namesakes")
    name_key = models.TextField()
    student = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["classroom", "name_key", "student"], name="namesake_once")
        ]

    def __str__(self) -> str:
        return self.name_key


class Tournament(models.Model):
    """A file that a coach uploaded. Its games belong to the class, and outlive it."""

    coach = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="tournaments"
    )
    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="tournaments")
    name = models.CharField(max_length=200)
    games = models.ManyToManyField(EventGame, related_name="files")
    encoded = models.TextField(help_text="The Skipped games that could not be read whole, as JSON.")
    replaced = models.TextField(
        blank=True, help_text="The earlier games that it corrected, as they were, one a line."
    )
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("teaching:tournament", args=[self.pk])

    @cached_property
    def skipped(self) -> list[Skipped]:
        return [one.in_words() for one in from_json(self.encoded, list[Skipped])]


class WaitingTournament(models.Model):
    """A large file, which a job reads into its class's games."""

    tournament = models.OneToOneField(Tournament, models.CASCADE, primary_key=True, related_name="+")
    data = models.BinaryField(help_text="As it was uploaded. Empty once it has been read.")
    encoding = models.CharField(max_length=40, blank=True)
    for_ladder = models.BooleanField()
    fault = models.TextField(blank=True, help_text="Why it was refused.")

    def __str__(self) -> str:
        return f"File of tournament {self.tournament_id}"
