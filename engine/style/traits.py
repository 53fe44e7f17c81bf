"""Named kinds of move, and how often a player picks each compared with the move model's expectation."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.moves import bitboards as bb
from engine.moves.attack_maps import attack_maps
from engine.moves.bitboards import BISHOP, KING, KNIGHT, OURS, PAWN, QUEEN, ROOK, THEIRS, Flags
from engine.moves.exchange import VALUE, capture_gain
from engine.moves.model import Assessment
from engine.phrases import translated
from translations import gettext_noop

CLEAR = 3.0
"""Standard errors. Over all the traits, about one typical player in 25 is given one by chance."""
HINT = 1.5
"""Standard errors from which a difference is worth showing as a hint."""
FEWEST_EXPECTED = 8
LEAST_DIFFERENCE = 0.08
OPEN_CHOICE = 0.05
"""The share of players who must go each way, for a position to offer a real choice."""
SOUND = 120
"""Centipawns that an example may give up: a move that loses more is a mistake, not style."""


class Options:
    """The legal moves of a batch, with what the traits ask about them."""

    def __init__(self, assessment: Assessment) -> None:
        self.moves = moves = assessment.features.moves
        self.piece, self.victim = moves.piece, moves.victim
        self.before = assessment.rows["boards"][:, 0].T[:, moves.position]
        self.us, self.them = attack_maps(moves.after)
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


@translated("title", "more", "less")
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
        gettext_noop("Trades of pieces"),
        gettext_noop("You like to trade pieces"),
        gettext_noop("You keep the pieces on"),
        lambda o: o.starts_trade & o.officer & (o.piece != QUEEN),
    ),
    Trait(
        "queen_trades",
        gettext_noop("Queen trades"),
        gettext_noop("You are glad to get the queens off"),
        gettext_noop("You keep the queens on"),
        lambda o: o.starts_trade & (o.piece == QUEEN),
    ),
    Trait(
        "bishop_for_knight",
        gettext_noop("A bishop given for a knight"),
        gettext_noop("You part with a bishop for a knight easily"),
        gettext_noop("You hold on to your bishops"),
        lambda o: o.starts_trade & (o.piece == BISHOP) & (o.victim == KNIGHT),
    ),
    Trait(
        "pawn_trades",
        gettext_noop("Pawn exchanges"),
        gettext_noop("You release the tension between pawns"),
        gettext_noop("You keep the tension between pawns"),
        lambda o: o.starts_trade & (o.piece == PAWN),
    ),
    Trait(
        "checks",
        gettext_noop("Checks"),
        gettext_noop("You give a check when you can"),
        gettext_noop("You are sparing with checks"),
        lambda o: o.them.attacked & o.them.army.pieces[KING] != 0,
    ),
    Trait(
        "threats",
        gettext_noop("Moves that attack a piece"),
        gettext_noop("You keep making threats"),
        gettext_noop("You prefer quiet moves to threats"),
        _attacks_a_piece,
    ),
    Trait(
        "sacrifices",
        gettext_noop("Captures that give up material"),
        gettext_noop("You are ready to give up material"),
        gettext_noop("You seldom give up material"),
        lambda o: ~o.quiet & (o.net < 0),
    ),
    Trait(
        "pawn_storms",
        gettext_noop("Pawns pushed at the enemy king"),
        gettext_noop("You throw pawns at the king"),
        gettext_noop("You seldom storm the king with pawns"),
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
        gettext_noop("Pawn advances in the centre"),
        gettext_noop("You push your centre pawns"),
        gettext_noop("You hold your centre pawns back"),
        lambda o: (o.piece == PAWN) & o.quiet & ~o.endgame & (o.rank >= 3) & (abs(o.file - 3.5) < 2),
    ),
    Trait(
        "edge_pawns",
        gettext_noop("One step with an a- or h-pawn"),
        gettext_noop("You like little moves such as h3 and a6"),
        gettext_noop("You do without moves such as h3 and a6"),
        lambda o: (o.piece == PAWN) & o.quiet & ~o.endgame & (o.rank == 2) & (o.file % 7 == 0),
    ),
    Trait(
        "retreats",
        gettext_noop("Retreats"),
        gettext_noop("You are willing to move backwards"),
        gettext_noop("You dislike moving backwards"),
        lambda o: o.officer & o.quiet & (o.advance < 0),
    ),
    Trait(
        "queen_moves",
        gettext_noop("Quiet queen moves"),
        gettext_noop("You play a lot with your queen"),
        gettext_noop("You leave your queen where she stands"),
        lambda o: (o.piece == QUEEN) & o.quiet,
    ),
    Trait(
        "rook_moves",
        gettext_noop("Rook moves before the endgame"),
        gettext_noop("You bring your rooks into play early"),
        gettext_noop("You leave your rooks for later"),
        lambda o: (o.piece == ROOK) & o.quiet & ~o.endgame,
    ),
    Trait(
        "castling",
        gettext_noop("Castling"),
        gettext_noop("You castle at the first chance"),
        gettext_noop("You put off castling"),
        lambda o: (o.piece == KING) & (abs(o.moves.target - o.moves.origin) == 2),
    ),
    Trait(
        "active_king",
        gettext_noop("King advances in the endgame"),
        gettext_noop("You march your king up in endings"),
        gettext_noop("You keep your king back in endings"),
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
    choices: tuple[tuple[int, float], ...] = ()
    """Where players go either way: the ply, and 1 if this player chose the kind or else 0, less the odds."""


@dataclass(frozen=True)
class Tendency:
    """One trait over many games."""

    played: int
    expected: float
    error: float
    """The standard error of the difference."""

    @classmethod
    def over(cls, games: Sequence[Count]) -> "Tendency":
        """The same choice often recurs within a game, so the error comes from how the games scatter."""
        played, expected = sum(game.played for game in games), sum(game.expected for game in games)
        ratio = played / expected if expected else 1
        scatter = sum((game.played - ratio * game.expected) ** 2 for game in games)
        return cls(played, expected, max(scatter, sum(game.variance for game in games), 1) ** 0.5)

    @property
    def difference(self) -> float:
        """How much more often than is typical: 0.2 is a fifth more."""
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
    """Each game's trait counts. A game is given as the numbers of its positions in the batch."""
    options, shares = Options(assessment), np.exp(assessment.base)
    scores = np.where(np.take_along_axis(assessment.codes, assessment.candidates, 1), 0, -np.inf)
    scores = scores + assessment.scores[:, : scores.shape[1], -1]
    own = np.where(assessment.candidates == assessment.played[:, None], scores, -np.inf).max(1)
    sound = own >= scores.max(1) - SOUND
    counts: list[dict[str, Count]] = [{} for _ in games]
    for trait in TRAITS:
        fits = assessment.features.padded(trait.fits(options), False)
        chance, did = (shares * fits).sum(1).clip(0, 1), fits[np.arange(len(fits)), assessment.played]
        is_open, plies = (chance >= OPEN_CHOICE) & (chance <= 1 - OPEN_CHOICE), assessment.rows["ply"]
        for found, game in zip(counts, games, strict=True):
            found[trait.key] = Count(
                played=int(did[game].sum()),
                expected=round(float(chance[game].sum()), 4),
                variance=round(float((chance * (1 - chance))[game].sum()), 4),
                taken=_example(assessment, game[(sound & did)[game]], chance, ~fits),
                declined=_example(assessment, game[(sound & ~did)[game]], 1 - chance, fits),
                choices=tuple(
                    (int(plies[at]), round(float(did[at] - chance[at]), 3)) for at in game[is_open[game]]
                ),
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
