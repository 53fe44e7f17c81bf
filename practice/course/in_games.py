"""Whether a unit has reached a player's games: how its idea went in those played since they did it."""

import datetime as dt
from dataclasses import dataclass

import chess
from django.utils import timezone
from django.utils.translation import gettext as _

from coaching.cards.window import choose_window, games_on
from coaching.models import HabitTag
from coaching.skills.stored import stored_games
from engine.reasons.patterns import PATTERNS
from engine.review.findings import Mistake
from engine.skills.change import score_of
from engine.skills.focus_tests import KINDS, Tests
from engine.skills.peers import Peers, shipped_table
from engine.skills.sample import Sample
from games.models import Game
from games.perspective import has_time_of_day
from practice.course.themes import THEMES
from practice.course.units import Unit

NEWEST_GAMES = 20
SHOWN_PLIES = 5
"""A tactic counts as played if it has paid off within so many."""
TACTICS = (
    "hangingPiece",
    "fork",
    "pin",
    "skewer",
    "discoveredAttack",
    "doubleCheck",
    "doubleAttack",
    "trappedPiece",
    "capturingDefender",
    "deflection",
    "intermezzo",
    "backRankMate",
)


@dataclass(frozen=True)
class InGames:
    sentence: str
    working: str = ""
    missed_in: tuple[Game, ...] = ()


def since_unit(player_id: int, unit: Unit, done_at: dt.datetime) -> InGames | None:
    """None if the unit treats nothing that reviews look for, or no game has been reviewed since."""
    reviewed = Game.objects.filter(player_id=player_id, review__isnull=False).select_related("review")
    games = [game for game in reviewed[:NEWEST_GAMES] if _is_since(game, done_at)]
    if not games:
        return None
    if tactic := next((key for key in unit.file.patterns if key in TACTICS), None):
        return _tactic_in(games, tactic)
    habit = next((key for key in unit.file.habits if key in KINDS), None)
    if habit and (tested := _habit_in(player_id, games, habit)):
        return tested
    if not (habit or unit.file.patterns):
        return None
    tagged = HabitTag.objects.filter(review__game__in=games, habit__in=unit.file.habits)
    with_habit = set(tagged.values_list("review", flat=True))
    missed = [game for game in games if game.pk in with_habit or _misses(game, unit.file.patterns)]
    text = _("Since this unit, it was behind a mistake in %(missed)d of your %(games)d games.")
    return InGames(text % {"missed": len(missed), "games": len(games)}, missed_in=tuple(missed))


def _is_since(game: Game, moment: dt.datetime) -> bool:
    if has_time_of_day(game.started):
        return game.started >= moment
    return game.started.date() >= timezone.localdate(moment)


def _tactic_in(games: list[Game], tactic: str) -> InGames:
    met, missed = (
        sum(_times_played(game, tactic) for game in games),
        [_misses(one, (tactic,)) for one in games],
    )
    facts = {"pattern": PATTERNS[tactic].title, "met": met, "all": met + sum(missed)}
    if not facts["all"]:
        return InGames(_("%(pattern)s: none has come up in your games since this unit.") % facts)
    return InGames(
        _("%(pattern)s: since this unit you met %(met)d of %(all)d in your games.") % facts,
        _("You met one if you played it and it won something. You missed one if it was behind a mistake."),
        tuple(game for game, count in zip(games, missed, strict=True) if count),
    )


def _habit_in(player_id: int, games: list[Game], habit: str) -> InGames | None:
    if (window := choose_window(player_id)) is None:
        return None
    judged = stored_games(games_on(player_id, window.scale).filter(pk__in=[game.pk for game in games])).judged
    tests = Tests(habit, Peers(Sample(judged), shipped_table()))
    if not (score := score_of(tests.totals)).tests:
        return None
    facts = {"met": score.met, "tests": score.tests, "called": tests.kind.met}
    return InGames(_("Since this unit you met %(met)d of %(tests)d %(called)s.") % facts)


def _mistakes(game: Game) -> list[Mistake]:
    review = game.review.findings
    found = filter(None, (review.decisive, *review.turning_points, *review.costliest))
    return list({mistake.ply: mistake for mistake in found}.values())


def _misses(game: Game, patterns: tuple[str, ...]) -> int:
    return sum(mistake.pattern in patterns for mistake in _mistakes(game))


def _times_played(game: Game, tactic: str) -> int:
    record, count, counted_to = game.record, 0, 0
    board, moves = (
        chess.Board(record.start_fen or chess.STARTING_FEN),
        [*map(chess.Move.from_uci, record.moves)],
    )
    mistakes = {mistake.ply - 1 for mistake in _mistakes(game)}
    for ply, move in enumerate(moves):
        # Taking back is no tactic.
        is_own = board.turn == game.as_white and not (
            ply and moves[ply - 1].to_square == move.to_square and board.halfmove_clock == 0
        )
        if (
            is_own
            and ply >= counted_to
            and ply not in mistakes
            and THEMES[tactic].is_in(board, moves[ply : ply + SHOWN_PLIES])
        ):
            count, counted_to = count + 1, ply + SHOWN_PLIES - 1
        board.push(move)
    return count
