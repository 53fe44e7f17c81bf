"""The slips behind a skill, each with its game and position."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from engine.moves.difficulty import SLIP
from engine.review.findings import Mistake
from engine.skills.diagnosis import Example
from engine.wording import duration
from games.models import Game
from games.notation import board_at, steps


@dataclass(frozen=True)
class SlipPosition:
    game: Game
    example: Example
    fen: str
    mistake: Mistake | None
    """What the review says about the slip, if it was one of the game's largest."""

    @property
    def played(self) -> str:
        return self.game.record.moves[self.example.ply - 1]

    @property
    def url(self) -> str:
        return f"{self.game.get_absolute_url()}?ply={self.example.ply - 1}"

    @property
    def label(self) -> str:
        return steps(self.fen, [self.played])[0].label

    @property
    def is_slip(self) -> bool:
        """False for a sound move that missed a test of the clock."""
        return self.example.lost >= SLIP

    @property
    def caption(self) -> str:
        example = self.example
        if not self.is_slip:
            return _("At %(move)s the game was still open, and you were short of time.") % {
                "move": self.label
            }
        text = _("%(move)s took your winning chances from %(before).0f%% to %(after).0f%%.") % {
            "move": self.label,
            "before": example.chance,
            "after": example.chance - example.lost,
        }
        if example.spent is None or example.usual is None:
            return text
        times = {"spent": duration(example.spent), "usual": duration(example.usual)}
        return f"{text} " + _("You spent %(spent)s on it; players like you spend %(usual)s.") % times


def positions_of(examples: Sequence[Example]) -> list[SlipPosition]:
    games = Game.objects.select_related("review").in_bulk([example.game for example in examples])
    return [_position(games[example.game], example) for example in examples if example.game in games]


def _position(game: Game, example: Example) -> SlipPosition:
    found = game.review.findings
    mistake = next(
        (one for one in (found.decisive, *found.turning_points) if one and one.ply == example.ply), None
    )
    return SlipPosition(game, example, board_at(game.record, example.ply - 1).fen(), mistake)
