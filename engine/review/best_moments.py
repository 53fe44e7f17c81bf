"""A game's best moments: good moves that few peers would match, where their usual choice is a mistake."""

from collections.abc import Iterator, Sequence

from engine.chances import MISTAKE
from engine.moves.decisions import Seat, game_decisions
from engine.phrases import Phrase, template
from engine.reasons import terms
from engine.reasons.comparison import Comparison
from engine.reasons.natural_play import Shares, line_after, move_shares
from engine.review.findings import BestMoment
from engine.review.timeline import Timeline
from engine.uci.protocol import EngineLine
from translations import gettext_noop

MOST = 3
"""The moves of a game that are looked at closely."""
BEST_WITHIN = 2.0
"""The points of win chance that a move may lose and still match the best."""
FEW = 0.25
"""The largest part of peers who may match the move."""
NOISE = 4.0
"""Points by which a scan's scores may fall short, for a move to be looked at closely."""
CHOICES = 4
"""The peers' likeliest moves that are searched."""
GLANCE_NODES, BEST_NODES, CHOICES_NODES = 1_000, 12_000, 20_000
SHOWN_PLIES = 5
PLAIN_AIMS, WEIGHTY = ("material", "threat", "king_attack", "passed_pawn"), 0.6
"""The aims that can be seen on the board, and the least weight with which one is named."""

ACHIEVES = template("best_moment.achieves", gettext_noop("{played} {does}."))
FOUND = template("best_moment.found", gettext_noop("{played} was a good find."))
RARE = template(
    "best_moment.rare",
    gettext_noop(
        "About {share:.0%} of players at your level do as well; their usual choice, {usual}, {fails}."
    ),
)
ALLOWS_MATE = template("best_moment.allows_mate", gettext_noop("allows mate"))
LOSES = template("best_moment.loses", gettext_noop("loses {material}"))
LOSES_MATERIAL = template("best_moment.loses_material", gettext_noop("loses material"))
MISSES = template("best_moment.misses", gettext_noop("misses it"))
WORSE = template("best_moment.worse", gettext_noop("is clearly worse"))


def best_moments(timeline: Timeline, chances: Sequence[float], rating: int) -> tuple[BestMoment, ...]:
    """The player's best moments, in game order."""
    likeliest = sorted(_candidates(timeline, chances, rating), key=lambda one: -one[0])[:MOST]
    found = (_confirmed(timeline, ply, shares) for _gap, ply, shares in likeliest)
    return tuple(sorted(filter(None, found), key=lambda one: one.ply))


def _candidates(
    timeline: Timeline, chances: Sequence[float], rating: int
) -> Iterator[tuple[float, int, Shares]]:
    """Each sound and unusual move, with what the usual choice loses at a glance."""
    own = range(1 if timeline.moves_first else 2, timeline.last + 1, 2)
    plies = [
        ply
        for ply in own
        if ply not in timeline.forced
        and chances[ply] > MISTAKE
        and chances[ply - 1] - chances[ply] <= BEST_WITHIN + NOISE
    ]
    if not plies:
        return
    rows = game_decisions(timeline.boards[0], timeline.moves, Seat(rating), Seat(rating))
    for ply, shares in zip(plies, move_shares(rows[[ply - 1 for ply in plies]]), strict=True):
        usual, played = next(iter(shares)), timeline.moves[ply - 1]
        if usual != played and shares[played] <= FEW:
            glance = line_after(timeline.engine, timeline.boards[ply - 1], usual, GLANCE_NODES)
            if (gap := chances[ply] - glance.chance) >= MISTAKE - NOISE / 2:
                yield gap, ply, shares


def _confirmed(timeline: Timeline, ply: int, shares: Shares) -> BestMoment | None:
    board, played, usual = timeline.boards[ply - 1], timeline.moves[ply - 1], next(iter(shares))
    engine = timeline.engine
    first = engine.search(board, BEST_NODES)[0]
    moves = list(dict.fromkeys([played, first.moves[0], *list(shares)[:CHOICES]]))
    lines = {
        one.moves[0]: one
        for one in engine.search(board, CHOICES_NODES, multipv=len(moves), searchmoves=moves)
    }
    if played not in lines or usual not in lines:
        return None
    best = max(line.chance for line in lines.values())
    matching = [move for move, line in lines.items() if line.chance >= best - BEST_WITHIN]
    share = sum(shares[move] for move in matching)
    if played not in matching or share > FEW or lines[played].chance - lines[usual].chance < MISTAKE:
        return None
    # The search of one line sees further than that of several.
    line = EngineLine(lines[played].score, first.moves) if first.moves[0] == played else lines[played]
    reply = EngineLine(-lines[usual].score, lines[usual].moves[1:])
    instead = Comparison(board, usual, line, reply, None, line.chance, lines[usual].chance)
    return BestMoment(
        ply=ply,
        move=played.uci(),
        text="",
        phrases=_praise(instead, share),
        line=tuple(move.uci() for move in line.moves[:SHOWN_PLIES]),
        usual=usual.uci(),
        share=round(share, 3),
    )


def _praise(instead: Comparison, share: float) -> tuple[Phrase, Phrase]:
    """`instead` sets the usual choice beside the move that was played."""
    hit = [move.to_square for move in instead.punishment[::2]] if instead.has_short_tactic else []
    weighty = (one for one in instead.aims if one.key in PLAIN_AIMS and one.weight >= WEIGHTY)
    aim = instead.telling_aim(squares=hit) or next(weighty, None)
    if instead.mate:
        fails = ALLOWS_MATE()
    elif aim and aim.key in ("mate", "material", "perpetual_check"):
        fails = MISSES()
    elif (loss := instead.any_loss) and not loss.promotes:
        fails = LOSES_MATERIAL() if loss.given else LOSES(material=terms.material(pieces=loss.taken))
    else:
        fails = WORSE()
    said = ACHIEVES(played=instead.better, does=aim.phrase) if aim else FOUND(played=instead.better)
    return said, RARE(share=max(share, 0.01), usual=instead.played, fails=fails)
