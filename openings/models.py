import uuid

from django.conf import settings
from django.db import models
from django.utils import timezone


class StoredRepertoire(models.Model):
    """What the pages need of a player's games, made again whenever those change."""

    player = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="repertoire")
    version = models.SmallIntegerField()
    encoded = models.TextField(help_text="The Repertoire, as JSON.")
    white_tree = models.TextField()
    black_tree = models.TextField()

    def __str__(self) -> str:
        return f"Repertoire of player {self.player_id}"


class StoredDiagnosis(models.Model):
    """What the engine found in one leak."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="diagnoses")
    leak = models.CharField(max_length=250, help_text="Its key.")
    encoded = models.TextField(help_text="The Diagnosis, as JSON; null if the line has nothing to practise.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "leak"], name="one_diagnosis_a_leak")]

    def __str__(self) -> str:
        return self.leak


class StoredRepairs(models.Model):
    """The repairs of one colour. They stand until new ones have been worked out."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="repairs")
    white = models.BooleanField()
    made_from = models.CharField(max_length=64, help_text="A hash of the positions that were examined.")
    encoded = models.TextField(help_text="The Repairs, as JSON.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "white"], name="repairs_once_a_colour")]

    def __str__(self) -> str:
        return f"Repairs of player {self.player_id}"


class StoredScores(models.Model):
    """The engine's scores for a player's moves that the table of club games lacks."""

    player = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="opening_scores")
    encoded = models.TextField(help_text="White's centipawns by position, as JSON.")

    def __str__(self) -> str:
        return f"Scores of player {self.player_id}"


class KeptRepertoire(models.Model):
    """The lines that a player has chosen to keep with one colour."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="kept_repertoires")
    white = models.BooleanField()
    begun = models.DateTimeField(default=timezone.now, help_text="Games of earlier days bring no line back.")
    checked_game = models.BigIntegerField(
        default=0, help_text="The highest id among the games set against it."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "white"], name="one_repertoire_a_colour")]

    def __str__(self) -> str:
        return f"Kept repertoire of player {self.player_id}"


class KeptLine(models.Model):
    """One line of a repertoire, from the first move."""

    repertoire = models.ForeignKey(KeptRepertoire, models.CASCADE, related_name="lines")
    moves = models.CharField(max_length=200, help_text="UCI, separated by spaces.")
    drilled = models.BooleanField(help_text="False if it ends with a move of the opponent's, unanswered.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["repertoire", "moves"], name="one_row_a_line")]

    def __str__(self) -> str:
        return self.moves

    @property
    def line(self) -> tuple[str, ...]:
        return tuple(self.moves.split())


class RepertoireChange(models.Model):
    """One step that can be undone. Its lines are written as a KeptLine's moves are."""

    repertoire = models.ForeignKey(KeptRepertoire, models.CASCADE, related_name="changes")
    added = models.JSONField()
    removed = models.JSONField()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Change to repertoire {self.repertoire_id}"


class WaitingLines(models.Model):
    """A large file, which a job reads into a repertoire."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="waiting_lines")
    white = models.BooleanField()
    text = models.TextField(blank=True, help_text="Empty once it has been read.")
    outcome = models.TextField(blank=True, help_text="What came of it, in words.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "white"], name="one_file_a_colour")]

    def __str__(self) -> str:
        return f"Lines for player {self.player_id}"


class OpponentGames(models.Model):
    """The openings of one opponent's games, held for a day while a player prepares."""

    key = models.UUIDField(default=uuid.uuid4, unique=True)
    asked_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    name = models.CharField(max_length=200)
    site = models.CharField(max_length=10, blank=True, help_text="To fetch from. Empty for a file's games.")
    contact = models.CharField(max_length=200, blank=True, help_text="The asker's, to give to the site.")
    data = models.BinaryField(default=b"", help_text="A large file as it was uploaded, until a job reads it.")
    cut_short = models.BooleanField(default=False, help_text="The file held more games than were read.")
    encoded = models.TextField(blank=True, help_text="Their GameRecords, as JSON. Empty until they are in.")
    error = models.TextField(blank=True)
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name


class NetworkBuild(models.Model):
    """One build of the network. The newest that is done stands in for the one that ships."""

    class State(models.TextChoices):
        BUILDING = "building"
        DONE = "done"
        REFUSED = "refused"

    created = models.DateTimeField(auto_now_add=True)
    source = models.CharField(
        "built from",
        max_length=300,
        default="the games of this site's players",
        help_text="The pages say this of the network. Saving rebuilds it from the site's games, in the "
        "background; deleting a build brings back the one before it.",
    )
    state = models.CharField(max_length=10, choices=State, default=State.BUILDING, editable=False)
    outcome = models.TextField(blank=True, editable=False)
    packed = models.BinaryField(default=b"", help_text="The Network, as gzipped JSON.")

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.source
