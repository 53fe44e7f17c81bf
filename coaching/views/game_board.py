"""The data that the game page's script is given."""

from collections.abc import Sequence
from io import StringIO
from typing import Any

import chess
import chess.pgn
from django.db.models import Q

from coaching.cards.moments import Moment
from coaching.forecasts.odds import shares_at
from coaching.models import Review
from coaching.reviews.played_game import has_clocks
from games.models import Game
from games.notation import steps
from games.perspective import Outcome
from games.pgn import write_game


def board_data(game: Game, review: Review | None, moments: Sequence[Moment]) -> dict[str, Any]:
    record = game.record
    start = record.start_fen or chess.STARTING_FEN
    return {
        "start": start,
        "id": game.pk,
        "headers": dict(chess.pgn.read_headers(StringIO(write_game(record))) or {}),
        "white": game.as_white,
        "open_at": moments[0].before if moments and moments[0].decisive else len(record.moves),
        "steps": steps(start, record.moves),
        "clocks": record.clocks if has_clocks(record) else (),
        "chances": review.findings.win_chances if review else (),
        "best_moves": {one.ply: one.move for one in review.findings.best_moments} if review else {},
        "moments": [
            {
                "ply": moment.mistake.ply,
                "decisive": moment.decisive,
                "arrows": moment.arrows,
                "squares": moment.squares,
                "shares": shares_at(game, moment.mistake),
                **moment.lines,
            }
            for moment in moments
        ],
    }


def neighbouring_losses(game: Game) -> dict[str, int | None]:
    """The ids of the losses on either side of this game in the player's list, newest first."""
    losses = Game.objects.filter(player_id=game.player_id, outcome=Outcome.LOSS).values_list("pk", flat=True)
    newer = Q(started__gt=game.started) | Q(started=game.started, pk__gt=game.pk)
    # The plain bounds let the index begin at this game.
    return {
        "previous": losses.filter(newer, started__gte=game.started).last(),
        "next": losses.filter(started__lte=game.started).exclude(newer).exclude(pk=game.pk).first(),
    }
