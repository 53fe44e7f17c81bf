"""Kinds of move that have a name in chess, and how often a player picks them against the odds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.moves import bitboards as bb
from engine.moves.bitboards import BISHOP, KING, KNIGHT, OURS, PAWN, QUEEN, ROOK, THEIRS, Flags
from engine.moves.exchange import VALUE, capture_gain
from engine.moves.model import Assessment
from engine.moves.survey import survey
from translations import _

CLEAR = 3.0
"""Standard errors. Over all the traits, about one typical player in 25 is given one by chance."""
HINT = 1.5
"""Standard errors from which a difference is worth showing as a hint."""
FEWEST_EXPECTED = 8
LEAST_DIFFERENCE = 0.08
SOUND = 120
"""Centipawns that an example may give up: beyond that it shows a mistake, not a taste."""


class Options:
    """The legal moves of a batch, with what the traits ask about them."""

    def __init__(self, assessment: Assessment) -> None:
        self.moves = moves = assessment.features.moves
        self.piece, self.victim = moves.piece, moves.victim
        self.before = assessment.rows["boards"][:, 0].T[:, moves.position]
        self.us, self.them = survey(moves.after)
        self.rank, self.file = moves.target // 8, moves.target % 8
        self.advance = self.rank - moves.origin // 8
        self.quiet = moves.victim < 0
        self.officer = (moves.piece > PAWN) & (moves.piece < KING)
        self.endgame = bb.count((self.before[OURS] | self.before[THEIRS]) & ~self.before[PAWN]) <= 8
        self.recapture = moves.target == (assessment.rows["recent"][:, 0] >> 6 & 63)[moves.position]
        self.recapture &= (
            assessment.rows["boards"][:, 1, OURS][moves.position] & bb.SQUARE[moves.target]
        ) != 0

    @cached_property
    def net(self) -> bb.Ints:
        """Pawns won once the captures on the move's square are over."""
        after = self.moves.after
        lost = capture_gain(after, self.moves.target, self.piece, THEIRS, after[OURS] | after[THEIRS])
        net: bb.Ints = VALUE[self.victim] - lost
        return net

    @property
    def starts_trade(self) -> Flags:
        found: Flags = ~self.quiet & (self.net == 0) & ~self.recapture
        return found

    @property
    def near_their_king(self) -> Flags:
        found: Flags = abs(bb.square_of(self.them.army.pieces[KING]) % 8 - self.file) <= 1
        return found


@dataclass(frozen=True)
class Trait:
    key: str
    title: str
    """What is counted."""
    more: str
    less: str
    fits: Callable[[Options], Flags]

    def verdict(self, tendency: "Tendency") -> str:
        return self.more if tendency.difference > 0 else self.less


def _attacks_a_piece(o: Options) -> Flags:
    hit = bb.reach(o.piece, o.moves.target, o.us.army.empty) & o.them.in_danger & ~o.them.army.pieces[PAWN]
    found: Flags = o.quiet & (hit != 0)
    return found


TRAITS = (
    Trait(
        "piece_trades",
        _("Trades of pieces"),
        _("You like to trade pieces"),
        _("You keep the pieces on"),
        lambda o: o.starts_trade & o.officer & (o.piece != QUEEN),
    ),
    Trait(
        "queen_trades",
        _("Queen trades"),
        _("You are glad to get the queens off"),
        _("You keep the queens on"),
        lambda o: o.starts_trade & (o.piece == QUEEN),
    ),
    Trait(
        "bishop_for_knight",
        _("A bishop given for a knight"),
        _("You part with a bishop for a knight easily"),
        _("You hold on to your bishops"),
        lambda o: o.starts_trade & (o.piece == BISHOP) & (o.victim == KNIGHT),
    ),
    Trait(
        "pawn_trades",
        _("Pawn exchanges"),
        _("You release the tension between pawns"),
        _("You keep the tension between pawns"),
        lambda o: o.starts_trade & (o.piece == PAWN),
    ),
    Trait(
        "checks",
        _("Checks"),
        _("You give a check when you can"),
        _("You are sparing with checks"),
        lambda o: o.them.attacked & o.them.army.pieces[KING] != 0,
    ),
    Trait(
        "threats",
        _("Moves that attack a piece"),
        _("You keep making threats"),
        _("You prefer quiet moves to threats"),
        _attacks_a_piece,
    ),
    Trait(
        "sacrifices",
        _("Captures that give up material"),
        _("You are ready to give up material"),
        _("You seldom give up material"),
        lambda o: ~o.quiet & (o.net < 0),
    ),
    Trait(
        "pawn_storms",
        _("Pawns pushed at the enemy king"),
        _("You throw pawns at the king"),
        _("You seldom storm the king with pawns"),
        lambda o: (
            (o.piece == PAWN)
            & o.quiet
            & ~o.endgame
            & o.near_their_king
            & (o.rank >= 3)
            & (abs(o.file - 3.5) > 1)
        ),
    ),
    Trait(
        "central_pawns",
        _("Pawn advances in the centre"),
        _("You push your centre pawns"),
        _("You hold your centre pawns back"),
        lambda o: (o.piece == PAWN) & o.quiet & ~o.endgame & (o.rank >= 3) & (abs(o.file - 3.5) < 2),
    ),
    Trait(
        "edge_pawns",
        _("One step with an a- or h-pawn"),
        _("You like little moves such as h3 and a6"),
        _("You do without moves such as h3 and a6"),
        lambda o: (o.piece == PAWN) & o.quiet & ~o.endgame & (o.rank == 2) & (o.file % 7 == 0),
    ),
    Trait(
        "retreats",
        _("Retreats"),
        _("You are willing to move backwards"),
        _("You dislike moving backwards"),
        lambda o: o.officer & o.quiet & (o.advance < 0),
    ),
    Trait(
        "queen_moves",
        _("Quiet queen moves"),
        _("You play a lot with your queen"),
        _("You leave your queen where she stands"),
        lambda o: (o.piece == QUEEN) & o.quiet,
    ),
    Trait(
        "rook_moves",
        _("Rook moves before the endgame"),
        _("You bring your rooks into play early"),
        _("You leave your rooks for later"),
        lambda o: (o.piece == ROOK) & o.quiet & ~o.endgame,
    ),
    Trait(
        "castling",
        _("Castling"),
        _("You castle at the first chance"),
        _("You put off castling"),
        lambda o: (o.piece == KING) & (abs(o.moves.target - o.moves.origin) == 2),
    ),
    Trait(
        "active_king",
        _("King advances in the endgame"),
        _("You march your king up in endings"),
        _("You keep your king back in endings"),
        lambda o: (o.piece == KING) & o.endgame & (o.advance > 0),
    ),
)


@dataclass(frozen=True)
class Example:
    """A sound move where most players would have done otherwise."""

    ply: int
    played: str
    usual: str
    """The likeliest move of the other kind."""
    share: float
    """How many would have chosen as the player did: this kind of move, or anything but."""


@dataclass(frozen=True)
class Count:
    """One trait in one game."""

    played: int = 0
    expected: float = 0.0
    variance: float = 0.0
    taken: Example | None = None
    declined: Example | None = None


@dataclass(frozen=True)
class Tendency:
    """One trait over many games."""

    played: int
    expected: float
    error: float
    """The standard error of the difference."""

    @classmethod
    def over(cls, games: Sequence[Count]) -> "Tendency":
        """A choice put off comes up again next move, so games scatter more than the model alone says."""
        played, expected = sum(game.played for game in games), sum(game.expected for game in games)
        ratio = played / expected if expected else 1
        scatter = sum((game.played - ratio * game.expected) ** 2 for game in games)
        return cls(played, expected, max(scatter, sum(game.variance for game in games), 1) ** 0.5)

    @property
    def difference(self) -> float:
        """0.2 is a fifth more often than is typical."""
        return self.played / self.expected - 1 if self.expected else 0.0

    @property
    def strength(self) -> float:
        return abs(self.played - self.expected) / self.error

    @property
    def is_measured(self) -> bool:
        return self.expected >= FEWEST_EXPECTED

    @property
    def is_notable(self) -> bool:
        return self.is_measured and self.strength >= HINT and abs(self.difference) >= LEAST_DIFFERENCE

    @property
    def is_clear(self) -> bool:
        return self.is_notable and self.strength >= CLEAR


def count_traits(assessment: Assessment, games: Sequence[bb.Ints]) -> list[dict[str, Count]]:
    """For each game, given as the numbers of its positions in the batch."""
    options, shares = Options(assessment), np.exp(assessment.base)
    scores = np.where(np.take_along_axis(assessment.codes, assessment.candidates, 1), 0, -np.inf)
    scores = scores + assessment.scores[:, : scores.shape[1], -1]
    own = np.where(assessment.candidates == assessment.played[:, None], scores, -np.inf).max(1)
    sound = own >= scores.max(1) - SOUND
    counts: list[dict[str, Count]] = [{} for _ in games]
    for trait in TRAITS:
        fits = assessment.features.padded(trait.fits(options), False)
        chance, did = (shares * fits).sum(1).clip(0, 1), fits[np.arange(len(fits)), assessment.played]
        for found, game in zip(counts, games, strict=True):
            found[trait.key] = Count(
                played=int(did[game].sum()),
                expected=round(float(chance[game].sum()), 4),
                variance=round(float((chance * (1 - chance))[game].sum()), 4),
                taken=_example(assessment, game[(sound & did)[game]], chance, ~fits),
                declined=_example(assessment, game[(sound & ~did)[game]], 1 - chance, fits),
            )
    return counts


def _example(assessment: Assessment, among: bb.Ints, agreeing: bb.Floats, other: Flags) -> Example | None:
    if not len(among) or agreeing[among].min() >= 0.5:
        return None
    position = int(among[agreeing[among].argmin()])
    usual = int(np.where(other[position], assessment.base[position], -np.inf).argmax())
    return Example(
        ply=int(assessment.rows["ply"][position]),
        played=assessment.move(position, int(assessment.played[position])).uci(),
        usual=assessment.move(position, usual).uci(),
        share=round(float(agreeing[position]), 4),
    )
