"""The data that the game page's script is given."""

from collections.abc import Sequence
from typing import Any

import chess

from coaching.cards.moments import Moment
from coaching.models import Review
from coaching.reviews.played_game import has_clocks
from games.models import Game
from games.notation import steps


def board_data(game: Game, review: Review | None, moments: Sequence[Moment]) -> dict[str, Any]:
    record = game.record
    start = record.start_fen or chess.STARTING_FEN
    return {
        "start": start,
        "white": game.as_white,
        "open_at": moments[0].before if moments and moments[0].decisive else len(record.moves),
        "steps": steps(start, record.moves),
        "clocks": record.clocks if has_clocks(record) else (),
        "chances": review.findings.win_chances if review else (),
        "moments": [
            {
                "ply": moment.mistake.ply,
                "decisive": moment.decisive,
                "arrows": moment.arrows,
                "squares": moment.squares,
                **moment.lines,
            }
            for moment in moments
        ],
    }
