import gzip

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.managed import create_managed


def game(white, black, result="1-0", moves="1. e4 e5 2. Nf3 Qh4 3. Nxh4"):
    tags = f'[Date "2024.03.01"]\n[White "{white}"]\n[Black "{black}"]\n[Result "{result}"]\n'
    return f"{tags}\n{moves} {result}\n\n"


ROUND = (
    game("LEE, Ann", "Muller, Zoe") + game("Visitor, Val", "Ann Lee") + game("Bobby", "Muller, Zoe", "0-1")
)


@pytest.fixture
def upload(coaching, classroom, pupils):
    def post(content):
        file = SimpleUploadedFile("open.pgn", content.encode() if isinstance(content, str) else content)
        return coaching.post(
            f"/classes/{classroom.pk}/tournaments/", {"file": file, "for_ladder": "on"}, follow=True
        )

    return post


def outcomes(pupils):
    return [sorted(one.games.values_list("outcome", flat=True)) for one in pupils]


@pytest.mark.parametrize(
    "saved",
    [ROUND, ROUND.replace("\n", "\r\n").encode("utf-16"), gzip.compress(ROUND.encode())],
    ids=range(3),
)
def test_each_student_gets_their_own_games_once(upload, classroom, pupils, saved):
    upload(saved)
    page = upload(saved)
    assert outcomes(pupils) == [["loss", "win"], [], ["loss", "win"]]
    assert [one.name for one in page.context["unknown"]] == ["Bobby", "Visitor, Val"]
    assert [(one.first, one.second, one.result) for one in classroom.matches.all()] == [
        ([pupils[0].pk], [pupils[2].pk], "first")
    ]


def test_a_name_that_the_coach_identifies_is_known_next_time(upload, coaching, classroom, pupils):
    address = upload(ROUND).context["tournament"].get_absolute_url()
    coaching.post(address, {"name": "Bobby", "student": pupils[1].username})
    assert (outcomes(pupils)[1], classroom.matches.count()) == (["loss"], 2)
    upload(game("Bobby", "Someone Else"))
    assert outcomes(pupils)[1] == ["loss", "win"]


def test_a_name_that_could_be_two_people_goes_to_neither(upload, coach, classroom, pupils):
    create_managed(coach, classroom, ["Adam Lee"])
    page = upload(game("Lee, A.", "Ray, B") + game("Ray, Bob", "Visitor, Val"))
    assert [one.name for one in page.context["known"]] == ["Ray, Bob"]


def test_a_game_with_an_illegal_move_reaches_its_player_to_repair(upload, pupils):
    assert "Ke4" in upload(game("Ann Lee", "Visitor, Val", moves="1. e4 e5 2. Ke4 Nc6 3. Nf3")).text
    assert pupils[0].imports.get().skipped == 1


def test_a_file_that_is_no_pgn_is_refused(upload, coach):
    assert upload(b"%PDF-1.7\n\x00\x01").context["form"].errors
    assert not coach.tournaments.exists()


def test_a_corrected_file_doubles_no_result(upload, classroom, pupils):
    for copy in (game("Ann Lee", "Bob Ray"), '[Round "1"]\n' + game("Lee, A.", "Bob Ray")):
        upload(copy)
    assert (classroom.matches.count(), pupils[0].imports.count()) == (1, 1)
