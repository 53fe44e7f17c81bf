import re
from pathlib import Path

import pytest
from django.conf import settings

from coaching.models import FixableFraction
from elocoach.pipeline import refresh_summary, save_review
from engine.habits import HABITS
from games.models import Game
from games.record import Site, Speed
from tests.coaching.made_up import SOURCE_ACCOUNT, WIN, review_with, store

TAB = "/players/ada/"
FRACTION = "/admin/coaching/fixablefraction/"
EVEN = [WIN] * 6 + ["rushing"] * 6


def test_the_card_opens_to_the_players_own_numbers_and_games(signed_in, player):
    store(player, SOURCE_ACCOUNT)
    tab = signed_in.get(TAB, {"period": "all"}).text
    for words in ("Worth up to ~25 Elo", "Decided 6 of your 11 reviewed losses", "In your next game"):
        assert words in tab
    working = signed_in.get(f"{TAB}habits/threat_response/", {"period": "all"}).text
    for figure in ("(260 won + 29 drawn ÷ 2) ÷ 529", "5.5 ÷ 11", "240 × 50.0%", "26.4", "90% interval"):
        assert figure in working
    assert working.count("<chess-board") == 6


def test_the_default_window_is_the_newest_500_of_what_is_played_most(signed_in, player):
    store(player, ["king_safety"] * 10 + [WIN] * 494 + ["rushing"] * 6)
    store(player, ["conversion"] * 7, speed=Speed.RAPID)
    store(player, ["bad_trade"] * 8, site=Site.CHESSCOM)

    def habits(**query):
        return [card.habit.key for card in signed_in.get(TAB, query).context["overview"].coaching.cards]

    assert habits() == ["rushing"]
    assert habits(period="all") == ["king_safety", "rushing"]
    assert habits(scale="lichess-rapid") == ["conversion"]
    assert habits(scale="chesscom-blitz") == ["bad_trade"]
    assert habits(period="30d") == []


def test_the_tab_says_how_many_more_losses_it_needs(signed_in, player):
    assert "Start with your games" in signed_in.get(TAB).text
    store(player, ["rushing"] * 4)
    tab = signed_in.get(TAB).text
    assert "2 more reviewed losses are needed" in tab
    assert "orth up to" not in tab


def test_without_clocks_the_clock_habits_cannot_be_told(signed_in, player):
    store(player, ["king_safety"] * 6)
    assert "Cannot tell" not in signed_in.get(TAB).text
    Game.objects.update(has_clocks=False)
    assert signed_in.get(TAB).text.count("Cannot tell") == 2


def test_a_cards_page_says_when_the_top_two_cannot_be_told_apart(signed_in, player):
    store(player, [WIN] * 12 + ["rushing"] * 7 + ["king_safety"] * 5)
    assert "cannot tell whether" in signed_in.get(TAB + "habits/rushing/").text
    store(player, ["rushing"] * 10)
    assert "cannot tell whether" not in signed_in.get(TAB + "habits/rushing/").text


def test_nothing_promises_a_gain():
    root = Path(settings.TEMPLATES[0]["DIRS"][0]).parent
    templates = [*root.glob("templates/**/*.html"), *root.glob("*/templates/**/*.html")]
    texts = [path.read_text() for path in templates] + [habit.summary + habit.advice for habit in HABITS]
    assert len(texts) > 40
    assert not [text for text in texts if re.search(r"will boost|\+(\d+|\{\{[^}]*\}\}) (Elo|rating)", text)]


def test_a_corrected_tag_moves_the_cards_and_outlives_a_new_review(signed_in, player):
    game = store(player, EVEN)[-1]
    signed_in.post(f"/games/{game.pk}/correct/", {"habits": ["king_safety"], "note": "<b>Mate</b>"})
    save_review(game, review_with("rushing conversion"))
    assert "Decided 5 of your 6" in signed_in.get(TAB).text
    assert "&lt;b&gt;Mate" in signed_in.get(game.get_absolute_url()).text
    signed_in.post(f"/games/{game.pk}/correct/", {"restore": ""})
    assert "Decided 6 of your 6" in signed_in.get(TAB).text


def test_a_loss_takes_two_habits_at_most(signed_in, player):
    game = store(player, EVEN)[-1]
    reply = signed_in.post(f"/games/{game.pk}/correct/", {"habits": ["king_safety", "rushing", "conversion"]})
    assert "two habits at most" in reply.text
    assert Game.objects.get(pk=game.pk).review.habits == ["rushing"]


def test_the_admin_sees_a_preview_and_then_moves_every_card(admin_client, signed_in, player):
    store(player, EVEN)
    refresh_summary(player.pk)
    change = {"value": "2/3", "reason": "Measured"}
    preview = admin_client.post(f"{FRACTION}add/", change)
    assert [(one.before, one.after, one.cards) for one in preview.context["movements"]] == [(60, 120, 1)]
    assert "~60 Elo" in signed_in.get(TAB).text
    admin_client.post(f"{FRACTION}add/", change | {"previewed": "yes"})
    assert "~120 Elo" in signed_in.get(TAB).text
    row = FixableFraction.objects.get()
    assert (row.reason, row.changed_by) == ("Measured", "admin")
    assert admin_client.post(f"{FRACTION}{row.pk}/delete/", {"post": "yes"}).status_code == 403


@pytest.mark.parametrize(
    ("value", "reason"), [("0", "x"), ("1.01", "x"), ("-1/3", "x"), ("1/0", "x"), ("nan", "x"), ("0.5", " ")]
)
def test_a_fraction_needs_a_sane_value_and_a_reason(admin_client, value, reason):
    reply = admin_client.post(f"{FRACTION}add/", {"value": value, "reason": reason, "previewed": "yes"})
    assert reply.context["errors"]
    assert not FixableFraction.objects.exists()


def test_a_player_cannot_change_the_fraction(signed_in):
    signed_in.post(f"{FRACTION}add/", {"value": "1", "reason": "More", "previewed": "yes"})
    assert not FixableFraction.objects.exists()
