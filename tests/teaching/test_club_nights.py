import io

import pytest

from accounts.managed import create_managed
from accounts.models import CoachLink
from accounts.personal_data import delete_account
from play.models import LiveGame
from teaching.events import uploading
from teaching.models import ClubNight, EventGame, NightBoard
from teaching.nights.table import Table
from tests.play.conftest import Seat


class Desk:
    def __init__(self, client, classroom, system):
        form = {"name": "Spring cup", "system": system, "clock": "300+3", "for_ladder": "on"}
        self.client, self.address = client, client.post(f"/classes/{classroom.pk}/nights/", form).url

    def send(self, **fields):
        return self.client.post(self.address, fields, follow=True).text

    def pair(self, number, present, on_site=()):
        return self.send(
            pair=number, present=[one.pk for one in present], on_site=[one.pk for one in on_site]
        )

    def finish(self, result="1-0"):
        for board in self.table.open_boards:
            self.send(board=board.row.pk, result=result)

    @property
    def table(self):
        return Table(ClubNight.objects.get())

    @property
    def points(self):
        return {str(place.entry): place.points for place in self.table.standings}


@pytest.fixture
def five(coach, classroom, pupils):
    create_managed(coach, classroom, ["Cy Low", "Di Fox"])
    return list(coach.managed.order_by("first_name"))


@pytest.fixture
def desk(coaching, classroom):
    return Desk(coaching, classroom, "swiss")


def test_a_swiss_takes_a_latecomer_a_withdrawal_and_a_bye(desk, five, classroom):
    desk.pair(1, five[:4])
    assert "no result yet" in desk.pair(2, five)
    desk.finish()
    assert "has a bye" in desk.pair(2, five)
    assert "not the next one" in desk.pair(2, five)
    desk.finish("1/2-1/2")
    desk.pair(3, five[1:])
    desk.finish()
    assert (sum(desk.points.values()), classroom.matches.count()) == (7, 6)
    assert len({frozenset((*one.first, *one.second)) for one in classroom.matches.all()}) == 6


def test_a_corrected_result_reaches_the_standings_the_ladder_and_both_players_from_either_end(
    desk, pupils, classroom
):
    desk.pair(1, pupils[:2])
    (board,) = desk.table.open_boards
    for entered in ("1-0", "1-0", "0-1"):
        desk.send(board=board.row.pk, result=entered)
    assert (desk.points["Bob Ray"], classroom.matches.get().result) == (1, "second")
    assert [one.games.get().outcome for one in pupils[:2]] == ["loss", "win"]
    desk.client.post(EventGame.objects.get().get_absolute_url(), {"remove": ""})
    assert (len(desk.table.open_boards), classroom.matches.count()) == (1, 0)
    desk.send(board=board.row.pk, result="+-")
    assert (desk.points["Ann Lee"], classroom.matches.count(), EventGame.objects.count()) == (1, 0, 1)


def test_the_score_sheets_typed_in_later_join_their_results(desk, pupils, coach, classroom):
    desk.pair(1, pupils[:2])
    desk.finish("0-1")
    tags = {
        "Event": "Spring cup",
        "Date": f"{coach.today:%Y.%m.%d}",
        "Round": 1,
        "White": "Ann Lee",
        "Black": "Bob Ray",
    }
    text = "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + "\n1. f3 e5 2. g4 Qh4# 0-1"
    uploading.upload(coach, classroom, "sheets", io.BytesIO(text.encode()), for_ladder=True)
    assert (EventGame.objects.count(), pupils[0].games.get().plies, pupils[0].games.get().uncounted) == (
        1,
        4,
        "",
    )


def test_a_mixed_round_takes_the_sites_result_by_itself(desk, five, classroom):
    desk.pair(1, five[:4], on_site=[five[0], five[2], five[3]])
    white, black = Seat(five[0]), Seat(five[2])
    white.game = black.game = LiveGame.objects.get().pk
    assert "Pairings and standings" in white.client.get("/play/").text
    for seat, move in zip((white, black) * 2, ("f2f3", "e7e5", "g2g4", "d8h4"), strict=True):
        seat.move(move)
    assert (desk.points["Cy Low"], len(desk.table.open_boards), classroom.matches.count()) == (1, 1, 1)
    assert (five[0].games.get().site, five[0].games.get().has_clocks) == ("here", True)
    assert white.state["walk_url"]
    assert "0–1" in white.client.get(f"{desk.address}sheet/").text

    board = NightBoard.objects.get(live=white.game)
    for result, said in (("1/2-1/2", "Drawn: the coach decided it."), ("0-1", "Black won: checkmate.")):
        desk.send(board=board.pk, result=result)
        assert (white.state["result"], black.state["outcome"]) == (result, said)


def test_someone_who_never_came_to_the_screen_forfeits(desk, pupils, classroom):
    desk.pair(1, pupils[:2], on_site=pupils)
    desk.finish("-+")
    assert (desk.points["Bob Ray"], LiveGame.objects.get().stage, classroom.matches.count()) == (1, "over", 0)


def test_a_round_can_be_taken_back_until_it_has_a_result(desk, pupils):
    desk.pair(1, pupils, on_site=pupils)
    desk.send(take_back=1)
    assert (desk.points, LiveGame.objects.get().reason) == ({}, "called_off")
    desk.pair(1, pupils)
    desk.finish()
    assert "has results" in desk.send(take_back=1)


def test_a_round_robin_ends_when_all_have_met_and_outlives_an_account(coaching, classroom, pupils):
    desk = Desk(coaching, classroom, "round_robin")
    for number in (1, 2, 3):
        desk.pair(number, pupils)
        desk.finish()
    assert "has played everyone else" in desk.pair(4, pupils)
    delete_account(pupils[0])
    assert desk.points == {"a former player": 1, "Bob Ray": 1, "Zoë Müller": 1}


def test_a_board_whose_player_deletes_their_account_in_mid_game_gets_its_result(desk, pupils):
    desk.pair(1, pupils[:2], on_site=pupils)
    delete_account(pupils[0])
    assert desk.points == {"a former player": 0, "Bob Ray": 1}


def test_a_result_with_no_moves_is_not_called_aborted_blamed_on_a_habit_or_announced_as_a_file(
    desk, pupils, run_jobs
):
    desk.pair(1, pupils[:2])
    desk.finish("0-1")
    run_jobs()
    client, home = Seat(pupils[0]).client, f"/players/{pupils[0].username}/"
    rows = client.get(f"{home}games/").text.partition("<tbody")[2]
    assert ("No moves" in rows, "Aborted" in rows, "No one habit" in rows) == (True, False, False)
    assert "already here" not in client.get(home).text


def test_a_pupil_who_leaves_in_mid_game_keeps_it_and_the_coach_can_still_end_it(desk, pupils, classroom):
    desk.pair(1, pupils[:2], on_site=pupils)
    white, black = map(Seat, pupils[:2])
    white.game = black.game = LiveGame.objects.get().pk
    white.move("e2e4")
    black.move("e7e5")
    classroom.memberships.filter(student=pupils[0]).delete()
    CoachLink.objects.filter(student=pupils[0]).delete()
    page = desk.client.get(desk.address).text
    assert ("Watch or decide" in page, "with this result?" in page) == (False, True)
    desk.finish("0-1")
    assert [one.games.get().outcome for one in pupils[:2]] == ["loss", "win"]
