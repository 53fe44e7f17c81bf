"""Whether a player's repertoire has been built yet, and if not, why."""

from games.models import Game
from jobs import owed
from openings.refreshing import request_repertoire
from openings.repertoire import Repertoire, study
from openings.stored import is_outdated, repertoire_of


def ready_repertoire(player_id: int) -> Repertoire | None:
    """The player's repertoire, or None while it is being made. If there is none yet, it is asked for."""
    repertoire = repertoire_of(player_id)
    if not repertoire and not Game.objects.filter(player_id=player_id).exists():
        return study([])[0]
    if (not repertoire or is_outdated(player_id)) and not owed.job_for("repertoire", player_id):
        request_repertoire(player_id)
    return repertoire


def problem_with(player_id: int) -> str:
    """Why the work on their openings is held up, if it is."""
    return owed.first_error(player_id, ["repertoire", "leaks"])
