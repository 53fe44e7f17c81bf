"""Whatever a player links, uploads, names and deletes, in whichever order, their games agree with a model."""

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

from accounts.models import User
from games import aliases, linking
from games.editing import delete_game
from games.importing import start_import
from games.models import Import
from games.undoing import delete_import, forget_name
from jobs.worker import run_next
from tests.clients import client_of
from tests.games.archives import pgn_of
from tests.games.sites.made_up import MadeUpGame

GAMES = {
    "stranger": MadeUpGame(black="stranger"),
    "bo": MadeUpGame(black="bo"),
    "cy": MadeUpGame(black="cy", result="1-0"),
    "di": MadeUpGame(black="di", white="old_name", result="1-0"),
}
"""The player's games, by opponent. The last is under another name, and not on their account."""
OUTCOMES = {"stranger": "loss", "bo": "loss", "cy": "win", "di": "win"}
SYNCED = {"stranger", "bo", "cy"}


def read_all():
    while run_next("imports"):
        pass


class Imports(RuleBasedStateMachine):
    """The model is a set of games for each import, so it cannot depend on the order of events."""

    def __init__(self):
        super().__init__()
        self.savepoint = transaction.savepoint()
        self.player = User.objects.create_user("ada")
        self.client = client_of(self.player)
        aliases.remember(self.player.pk, "player")
        self.held, self.skipped, self.deleted, self.has_old_name = {}, set(), set(), False

    @rule(games=st.sets(st.sampled_from(sorted(SYNCED)), min_size=1), with_old_name=st.booleans())
    def upload(self, games, with_old_name):
        games = games | ({"di"} if with_old_name else set())
        source = start_import(self.player.pk, "file", [pgn_of(GAMES[one] for one in sorted(games)).encode()])
        read_all()
        self.held[source.pk] = games if self.has_old_name else games - {"di"}
        self.skipped |= {source.pk} if games - self.held[source.pk] else set()
        self.deleted -= games

    @rule()
    def link_or_unlink(self):
        if account := self.player.linked_accounts.first():
            linking.unlink_account(account)
        else:
            self.held[linking.link_account(self.player.pk, "lichess", "player").source_id] = (
                SYNCED - self.deleted
            )
            read_all()

    @rule()
    def add_or_remove_the_old_name(self):
        alias = aliases.remember(self.player.pk, "old_name")
        if self.has_old_name:
            forget_name(alias)
        else:
            aliases.claim_skipped(self.player.pk)
            for source in self.skipped & self.held.keys():
                self.held[source].add("di")
            self.skipped.clear()
        self.has_old_name = not self.has_old_name

    @rule(upload_meanwhile=st.booleans())
    def link_a_stranger_and_undo_it(self, upload_meanwhile):
        mistake = linking.link_account(self.player.pk, "lichess", "stranger").source
        read_all()
        if upload_meanwhile:
            self.upload({"stranger", "bo"}, False)
        delete_import(mistake)

    @precondition(lambda self: any(self.held.values()))
    @rule(data=st.data())
    def delete_a_game(self, data):
        opponent = data.draw(st.sampled_from(sorted(set().union(*self.held.values()))))
        delete_game(self.player.games.get(opponent=opponent))
        self.held = {source: games - {opponent} for source, games in self.held.items()}
        self.deleted.add(opponent)

    @precondition(lambda self: self.held)
    @rule(place=st.integers(0, 5))
    def delete_an_import(self, place):
        source = sorted(self.held)[place % len(self.held)]
        delete_import(Import.objects.get(pk=source))
        del self.held[source]

    @invariant()
    def the_views_agree_with_the_model(self):
        listed = self.client.get("/api/v1/players/ada/games/").json()["results"]
        expected = [(one, OUTCOMES[one]) for one in sorted(set().union(*self.held.values()))]
        assert sorted((game["opponent"], game["outcome"]) for game in listed) == expected
        sources = self.player.imports.all()
        assert {one.pk: set(one.games.values_list("opponent", flat=True)) for one in sources} == self.held
        assert set(aliases.names_of(self.player.pk)) == {"player", *["old_name"] * self.has_old_name}

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)


@pytest.mark.django_db
def test_any_sequence_of_imports_names_and_deletions_leaves_the_right_games_on_the_right_side(fake):
    fake.add_games("player", [GAMES[one] for one in sorted(SYNCED)])
    fake.add_account("Stranger")
    fake.add_games("stranger", [GAMES["stranger"], MadeUpGame(white="stranger", black="eve")])
    run_state_machine_as_test(
        Imports, settings=settings(max_examples=8, stateful_step_count=8, phases=["generate"])
    )
