"""Two users read one stored review, and one skipped game, each in their own language."""

import re
import struct

import pytest

import translations
from accounts.links import link
from accounts.tokens import create_token
from engine.habits import HABITS
from games.aliases import claim_skipped, remember
from games.importing import start_import
from games.skip_reasons import SENTENCES
from tests import short_games
from tests.clients import client_of
from tests.games.pgn.samples import pgn

pytestmark = pytest.mark.django_db


class Capitals:
    """A dummy catalogue that has every sentence."""

    def gettext(self, message):
        return re.sub(r"(\{.*?\})|[a-z]", lambda found: found[1] or found[0].upper(), message)

    def ngettext(self, singular, plural, count):
        return self.gettext(singular if count == 1 else plural)


@pytest.fixture(autouse=True)
def _esperanto_in_capitals(monkeypatch, tmp_path, settings):
    """Django's part of it is a real catalogue with one entry."""
    folder = tmp_path / "eo" / "LC_MESSAGES"
    folder.mkdir(parents=True)
    entry = struct.pack("<7I4I", 0x950412DE, 0, 1, 28, 36, 0, 0, 8, 44, 6, 53)
    (folder / "django.mo").write_bytes(entry + b"Language\0Lingvo\0")
    settings.LOCALE_PATHS = [tmp_path]
    monkeypatch.setattr(translations, "CATALOGUES", tmp_path)
    english = translations._catalogue("en")
    monkeypatch.setattr(translations, "_catalogue", lambda code: Capitals() if code == "eo" else english)


def choose(client, language):
    return client.post("/settings/language/", {"language": language}, follow=True).text


@pytest.mark.any_database
def test_two_users_see_one_review_in_two_languages(player, signed_in, coach, run_jobs, client):
    link(coach, player)
    start_import(player.pk, "games.pgn", [short_games.archive().encode()])
    run_jobs("imports", "reviews")
    game = player.games.filter(outcome="loss", review__habit_tags__decided=True).first()
    english, title = (
        game.review.findings.explanation,
        next(one.title for one in HABITS if one.key == game.review.habits[0]),
    )
    with translations.using("eo"):
        capitals = game.review.findings.explanation
    assert capitals != english
    assert not re.findall(r"\b[a-z]{3,}\b", capitals)
    assert english[:25] not in game.review.encoded

    assert "Lingvo" in choose(client_of(coach), "eo")
    theirs, own = (one.get(game.get_absolute_url()).text for one in (client_of(coach), signed_in))
    opening = slice(0, min(20, (english + "'").index("'")))
    assert (capitals[opening] in theirs, english[opening] in theirs, title.upper() in theirs) == (
        True,
        False,
        True,
    )
    assert (capitals[opening] in own, english[opening] in own, title.upper() in own) == (False, True, False)

    client.logout()
    token = {"Authorization": f"Bearer {create_token(coach, 'script')}"}
    assert client.get(f"/api/v1/games/{game.pk}/", headers=token).json()["review"]["explanation"] == capitals


def test_a_skipped_game_follows_its_readers_language_and_is_claimed_in_any(player, signed_in, run_jobs):
    choose(signed_in, "eo")
    remember(player.pk, "player")
    games = pgn() + pgn("1. e4 e5 2. Ke3") + pgn(White="P. Layer")
    source = start_import(player.pk, "games.pgn", [games.encode()])
    run_jobs("imports")
    assert "MOVE 2. Ke3 IS ILLEGAL." in signed_in.get(source.get_absolute_url()).text
    choose(signed_in, "en")
    page = signed_in.get(source.get_absolute_url()).text
    assert ("Move 2. Ke3 is illegal." in page, SENTENCES["not_theirs"] in page) == (True, True)
    remember(player.pk, "P. Layer")
    assert claim_skipped(player.pk) == 1


def test_a_language_with_no_catalogue_is_refused(signed_in):
    assert "does not have that language" in choose(signed_in, "xx")
