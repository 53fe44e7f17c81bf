"""Whatever a coach does with an event, in whichever order, its views agree with a simple model."""

from collections import Counter

import pytest
from django.db import transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from accounts.classes import create_class
from accounts.managed import create_managed
from accounts.models import User
from ratings import recording
from ratings.ladder import Ladder
from teaching.events.correcting import correct_game, identify, take_back
from tests.teaching.events.files import OPENINGS, board, points, ratings, send

NAMES = ["Ann Lee", "Bob Ray", "Cy Fox", "Di Orr"]
PAIRS = [(0, 1), (2, 3), (1, 2), (3, 0), (0, 2), (1, 3)]
WHITES = {"1-0": 1, "1/2-1/2": 0.5, "0-1": 0}
games, results = st.sampled_from(range(len(PAIRS))), st.sampled_from(list(WHITES))


def written(game, result, with_moves=True):
    return board(*(NAMES[one] for one in PAIRS[game]), result, 1 + game // 2, OPENINGS[game] * with_moves)


class Event(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.savepoint = transaction.savepoint()
        self.coach = User.objects.create_user("coach")
        self.classroom = self.new_class()
        self.in_files, self.results, self.removed = {}, {}, set()

    def new_class(self):
        create_managed(self.coach, classroom := create_class(self.coach, "Simulated"), NAMES)
        return classroom

    def stored(self, game):
        pair = tuple(NAMES[one] for one in PAIRS[game])
        [found] = [
            one for one in self.classroom.event_games.all() if (one.record.white, one.record.black) == pair
        ]
        return found

    @rule(said=st.dictionaries(games, results, min_size=1), with_moves=st.booleans())
    def upload(self, said, with_moves):
        send(self.classroom, "".join(written(game, result, with_moves) for game, result in said.items()))
        self.results |= {game: result for game, result in said.items() if self.in_files.get(game) != result}
        self.in_files |= said

    @rule()
    def forget_the_files(self):
        self.classroom.tournaments.all().delete()

    @precondition(lambda self: self.results)
    @rule(data=st.data(), result=results)
    def correct(self, data, result):
        game = data.draw(st.sampled_from(sorted(self.results)))
        correct_game(self.stored(game), {}, result=result)
        self.results[game] = result

    @precondition(lambda self: self.results)
    @rule(data=st.data())
    def delete_from_the_ladder_or_put_back(self, data):
        game = data.draw(st.sampled_from(sorted(self.results)))
        if game in self.removed:
            correct_game(self.stored(game), {}, removed=False)
        else:
            recording.delete(Ladder(self.classroom), self.stored(game).match)
        self.removed ^= {game}

    @precondition(lambda self: any(0 in PAIRS[game] for game in self.results))
    @rule()
    def refuse_a_name_and_undo_it(self):
        before, ann = (
            ratings(self.classroom),
            self.classroom.memberships.get(student__first_name=NAMES[0]).student,
        )
        take_back(self.classroom, self.classroom.event_games.all(), ann.name, self.coach.managed.all())
        assert not ann.games.exists()
        identify(self.classroom, ann.name, ann)
        assert ratings(self.classroom) == before

    @invariant()
    def the_views_agree_with_the_model(self):
        expected = Counter()
        for game in self.results.keys() - self.removed:
            white, black = (NAMES[one] for one in PAIRS[game])
            expected.update({white: WHITES[self.results[game]], black: 1 - WHITES[self.results[game]]})
        assert points(self.classroom) == +expected

    def teardown(self):
        try:
            if standing := sorted(self.results.keys() - self.removed):
                send(
                    direct := self.new_class(),
                    "".join(written(game, self.results[game]) for game in standing),
                )
                assert ratings(direct) == ratings(self.classroom)
        finally:
            transaction.savepoint_rollback(self.savepoint)


@pytest.mark.django_db
def test_any_sequence_of_uploads_and_corrections_gives_the_ratings_of_one_right_file():
    run_state_machine_as_test(Event, settings=settings(max_examples=8, stateful_step_count=8))
