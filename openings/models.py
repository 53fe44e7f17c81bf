from django.conf import settings
from django.db import models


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


class NetworkBuild(models.Model):
    """The newest that is done stands in for the network that ships with the project."""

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
