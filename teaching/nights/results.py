"""A board's result, from the coach or from the game on the site. Either way it is one event game."""

from dataclasses import replace

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.classes import lock_class
from accounts.refusal import Refused
from games.record import UNNUMBERED, Ending, GameRecord, Uncounted
from play.changing import changing, end
from play.keeping import keep_for_players, record_of
from play.models import LiveGame
from teaching.events.correcting import correct_game
from teaching.events.identity import mirrored
from teaching.events.merging import add_game
from teaching.events.publishing import publish
from teaching.events.standings import WHITES_POINTS
from teaching.models import NightBoard
from teaching.nights.table import FORFEITS, is_reversed

RESULTS = {result: result for result in WHITES_POINTS} | {sign: result for result, sign in FORFEITS.items()}
"""What a coach can enter, and the result that it stands for."""


@transaction.atomic
def set_result(board: NightBoard, entered: str) -> None:
    """A second result corrects the first, and an empty one clears it. A game under way on the site ends."""
    if board.black_id is None or (entered and entered not in RESULTS):
        raise Refused(_("That is not a result for this board."))
    if board.live and entered:
        with changing(board.live):
            if board.live.stage == LiveGame.Stage.PLAYING:
                end(board.live, RESULTS[entered], LiveGame.Reason.ADJUDICATED)
    lock_class(board.night.classroom)
    if (now := NightBoard.objects.filter(pk=board.pk).first()) is None:
        raise Refused(_("That round has been withdrawn meanwhile."))
    is_forfeit = entered not in WHITES_POINTS
    if now.game and not entered:
        correct_game(now.game, {}, removed=True)
    elif now.game:
        result = mirrored(RESULTS[entered]) if is_reversed(now) else RESULTS[entered]
        correct_game(now.game, {}, result=result, played=not is_forfeit, removed=False)
    elif entered:
        ending = Ending.FORFEIT if is_forfeit else Ending.DRAW if entered == "1/2-1/2" else Ending.UNKNOWN
        names = str(now.white), str(now.black)
        _record(
            now, GameRecord(UNNUMBERED, *names, RESULTS[entered], (), ending, uncounted=Uncounted.ABORTED)
        )


def record_played_board(game: LiveGame) -> None:
    """A paired game on the site has ended. Players who have left the class, or lost it, still keep it."""
    if (board := NightBoard.objects.filter(live=game).first()) is None:
        keep_for_players(game, game.players)
        return
    lock_class(board.night.classroom)
    _record(board, record_of(game))
    members = board.night.classroom.memberships.values_list("student", flat=True)
    keep_for_players(game, set(game.players) - set(members))


def _record(board: NightBoard, record: GameRecord) -> None:
    night = board.night
    record = replace(record, event=night.name, round=str(board.round), date=board.day)
    students = [board.white.student_id, board.black.student_id if board.black else None]
    board.game = add_game(night.classroom, record, students, for_ladder=night.for_ladder)
    board.save(update_fields=["game"])
    publish(night.classroom, night.classroom.event_games.filter(pk=board.game.pk))
