"""The guided walk of a game, and the game's best moments on its page."""

from dataclasses import replace

import pytest

from coaching.cards.walk import walk_of
from coaching.models import Review
from elocoach.pipeline import save_review
from engine.review.findings import BestMoment
from games.models import Game
from games.notation import board_at
from schemas.stored import to_json
from tests.coaching.made_up import UNREVIEWED, WIN, review_with, store
from tests.engine.skills import simulated

pytestmark = pytest.mark.any_database


@pytest.fixture
def reviewed(player):
    """Stores a long loss of Black's, with mistakes and best moments at the plies given."""

    def review(decisive, slips=(), best=(), habits="hanging_piece", pattern="fork"):
        game = simulated.store(player, simulated.player_games(2), judged=False)[1]
        found, moves = review_with(habits), game.record.moves

        def mistake(ply, **fields):
            board = board_at(game.record, ply - 1)
            other = next(move.uci() for move in board.legal_moves if move.uci() != moves[ply - 1])
            return replace(
                found.decisive, ply=ply, fen=board.fen(), played=moves[ply - 1], best=other, **fields
            )

        found = replace(
            found,
            decisive=mistake(decisive, pattern=pattern),
            turning_points=tuple(mistake(ply, win_after=ply, pattern="pin") for ply in slips),
            best_moments=tuple(
                BestMoment(ply, moves[ply - 1], "Well found.", line=(moves[ply - 1],), share=ply / 100)
                for ply in best
            ),
        )
        save_review(game, found)
        return Game.objects.get(pk=game.pk)

    return review


def test_a_walk_keeps_the_worst_and_the_best_of_many_moments_in_game_order(reviewed):
    walk = walk_of(reviewed(30, slips=(10, 14, 18), best=(6, 22, 26)))
    assert [stop.ply for stop in walk.stops] == [6, 10, 14, 18, 30]
    assert [stop.answer == stop.played for stop in walk.stops] == [True, False, False, False, False]
    assert (walk.takeaway.title, walk.stops[-1].remembered) == ("Fork", True)


def test_a_short_walk_is_filled_up_with_sound_moves_that_did_something(player):
    store(player, [WIN])
    game = Game.objects.get()
    # Seen from White's side, the made-up game ends with a queen being taken.
    game.as_white = True
    Review.objects.update(
        encoded=to_json(replace(review_with("", lost=False), win_chances=(50,) * 4 + (97, 97)))
    )
    [stop] = walk_of(game).stops
    assert (stop.ply, stop.title, stop.text) == (5, "A chance taken", "3.Nxh4 takes the queen on h4.")


def test_a_loss_with_no_pattern_ends_on_its_habits_advice(reviewed):
    walk = walk_of(reviewed(30, slips=(10,), habits="time_trouble", pattern=""))
    assert walk.takeaway.title == "Managing the clock"


def test_best_moments_are_on_the_page_and_in_the_api(signed_in, reviewed):
    game = reviewed(30, best=(6,))
    assert "Well found." in signed_in.get(game.get_absolute_url()).text
    [best] = signed_in.get(f"/api/v1/games/{game.pk}/").json()["review"]["best_moments"]
    assert (best["ply"], best["move"], best["text"]) == (6, game.record.moves[5], "Well found.")


@pytest.mark.parametrize(
    ("kind", "said"), [(WIN, "No move of this game stood out"), (UNREVIEWED, "not been reviewed")]
)
def test_a_game_with_nothing_to_walk_through_offers_no_walk_and_says_why(signed_in, player, kind, said):
    [game] = store(player, [kind])
    assert "open-walk" not in signed_in.get(game.get_absolute_url()).text
    assert said in signed_in.get(f"/games/{game.pk}/walk/").text
