import datetime as dt

import pytest

from tests.games.archives import pgn_of, score_sheet
from tests.games.sites.made_up import MadeUpGame

LIST = "/players/ada/games/"


@pytest.fixture
def listed(upload, signed_in):
    def day(month):
        return dt.datetime(2024, month, 1, tzinfo=dt.UTC)

    hung_queen = MadeUpGame(black="anna", moves="e4 e5 Qh5 Nc6 Qxf7+ Kxf7", started=day(1), white_elo=1400)
    won = MadeUpGame(white="boris", black="player", moves="e4 e5", started=day(2), black_elo=1450)
    tags = {"Date": "2024.03.01", "TimeControl": "5400+30", "ECO": "D06", "Opening": "Queen's Gambit"}
    upload(pgn_of([hung_queen, won]) + score_sheet("1. d4 d5 2. c4", "player", "carl", "1/2-1/2", **tags))
    return lambda query: [game.opponent for game in signed_in.get(f"{LIST}?{query}").context["page"]]


def test_each_filter_narrows_the_list(listed):
    expected = {
        "": ["carl", "boris", "anna"],
        "speed=classical": ["carl"],
        "colour=black": ["boris"],
        "result=loss": ["anna"],
        "opening=gambit": ["carl"],
        "opening=c5": ["boris", "anna"],
        "since=2024-02-01": ["carl", "boris"],
        "until=2024-02-01&colour=white": ["anna"],
        "since=yesterday&result=draw": ["carl"],
    }
    assert {query: listed(query) for query in expected} == expected


def test_the_habit_filter_finds_the_losses_that_it_decided(listed, run_jobs, player):
    run_jobs()
    habit = next(key for key in ("hanging_piece", "bad_trade") if listed(f"habit={key}"))
    assert listed(f"habit={habit}") == ["anna"]
    assert listed("habit=time_trouble") == []


def test_the_chart_ends_at_the_latest_rating(listed, signed_in):
    assert "Rating 1450" in signed_in.get(LIST).text
