import gzip
import io
import random

import chess
import chess.pgn
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts.refusal import Refused
from games.importing import start_import
from teaching.lessons.chapter_tree import exercise_of
from teaching.lessons.study_pgn import read_study, study_pgn
from teaching.models import Lesson
from tests import short_games
from tests.teaching.studies import FORK, STUDY


def read(text):
    return read_study(io.BytesIO(text if isinstance(text, bytes) else text.encode()))


def everything_in(pgn):
    """Each node of each game, as python-chess reads it."""
    file, nodes = io.StringIO(pgn), []
    while game := chess.pgn.read_game(file):
        pending = [game]
        for node in pending:
            nodes.append((node.board().fen(), node.comments, node.nags))
            pending += node.variations
    return nodes


@pytest.fixture
def reviewed(pupils, run_jobs):
    start_import(pupils[0].pk, "games.pgn", [short_games.archive().encode()])
    run_jobs("imports", "reviews")
    return pupils[0]


def test_one_click_drafts_their_mistakes_each_with_a_question_a_reason_and_a_twin(coaching, reviewed):
    page = coaching.post("/lessons/draft/", {"student": reviewed.username}, follow=True)
    lesson, exercises = page.context["lesson"], [one for _, one in page.context["chapters"]]
    assert "decided 6 of their 7 reviewed losses" in lesson.notes
    own = {game.review.findings.decisive.fen for game in reviewed.games.filter(outcome="loss")}
    # Two of the six queens hang in the same position, so the library supplies the sixth.
    assert [one.fen in own for one in exercises] == [True, False] * 5 + [False]
    assert all(one.own_question and one.line and "the game" in one.reason for one in exercises)
    assert "Ann" not in study_pgn(lesson)

    game = reviewed.games.filter(outcome="loss").first()
    position = {"fen": game.review.findings.decisive.fen, "game": game.pk}
    added = coaching.post(f"/api/v1/lessons/{lesson.pk}/chapters/", position, "application/json").json()
    assert (added["place"], "bishop" in exercise_of(added["pgn"]).reason) == (12, True)


def test_a_class_with_no_games_gets_a_lesson_from_the_library(coaching, classroom, pupils):
    page = coaching.post("/lessons/draft/", {"classroom": classroom.pk}, follow=True)
    assert len(page.context["chapters"]) == 6


def test_a_study_goes_in_and_out_with_nothing_dropped(lesson):
    assert [lesson.title, *lesson.chapters.values_list("title", flat=True)] == [
        "Forks",
        "The rook in the corner",
        "Black replies",
    ]
    exported = study_pgn(lesson)
    assert everything_in(exported) == everything_in(STUDY)
    assert '[ChapterMode "gamebook"]' in exported


@pytest.mark.parametrize(
    "saved",
    [
        STUDY.replace("\n", "\r\n").encode("utf-8-sig"),
        STUDY.encode("utf-16"),
        STUDY.encode("cp1252"),
        STUDY.replace("\n", "\n\n").encode(),
        STUDY.replace("\n", " ").encode(),
        gzip.compress(STUDY.encode()),
    ],
    ids=["Windows", "UTF-16", "Western", "blank lines", "one line", "packed"],
)
def test_a_study_reads_the_same_however_it_was_saved(saved):
    assert read(saved).chapters == read(STUDY).chapters


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (STUDY.replace("2. Nf3 Nc6", "2. Sf3 Sc6"), "Chapter 2: “Sf3” is not PGN"),
        (STUDY.replace("25... Rxa7", "25... Rxa6"), "Chapter 1: That is not legal chess"),
        (STUDY.replace("25... Rxa7)", "25... Rxa7"), "never closed"),
        (STUDY.replace("From Position", "Crazyhouse"), "Only standard chess"),
        (STUDY.replace("2. Nf3 Nc6", "2. -- Nc6"), "A pass"),
        (STUDY.replace("Take the centre. }", "Take the centre."), "is not PGN"),
        ("1. e4 " + "(1. d4 " * 200 + ")" * 200, "nested"),
        ("1. e4 *\n" * 65, "at most 64"),
        ("{" + "a" * 2**20 + "}", "1 MB"),
        (" \n", "holds no position"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_kept_is_refused_by_name(text, words):
    with pytest.raises(Refused, match=words):
        read(text)


@settings(max_examples=25)
@given(st.integers(0, 10**6))
def test_any_tree_of_moves_is_read_whole(seed):
    dice, game = random.Random(seed), chess.pgn.Game()
    nodes = [game]
    for count in range(25):
        node = dice.choice(nodes[-4:])
        if moves := [move for move in node.board().legal_moves if not node.has_variation(move)]:
            words = dice.choice(["", f"1. Sf3 ({count}) [Event *"])
            nodes.append(
                node.add_variation(dice.choice(moves), comment=words, nags=dice.sample(range(1, 9), 1))
            )
    assert everything_in(read(str(game)).chapters[0].pgn) == everything_in(str(game))


def test_chapters_are_reordered_edited_and_copied(coach, coaching, lesson, api):
    first, second = lesson.chapters.all()
    for _twice in range(2):
        coaching.post(f"/chapters/{second.pk}/", {"place": 1})
    api(coach, "patch", f"chapters/{first.pk}", title='Say "fork"\n', play_out=True)
    assert api(coach, "patch", f"chapters/{first.pk}", pgn="1. e5") == 400
    copy = api(coach, "post", f"lessons/{lesson.pk}/copies")
    assert [one["title"] for one in copy["chapters"]] == ["Black replies", 'Say "fork"']
    again = read(study_pgn(Lesson.objects.get(pk=copy["id"]))).chapters[1]
    assert (again.title, again.play_out, exercise_of(again.pgn).fen) == ('Say "fork"', True, FORK)


def test_a_worksheet_keeps_the_answers_for_their_own_page(coaching, lesson):
    questions, answers = coaching.get(f"/lessons/{lesson.pk}/worksheet/").text.split('class="answers')
    assert (questions.count("<chess-board"), "Which?" in questions, "Nc7" in questions) == (2, True, False)
    assert "<strong>25. Nc7+!</strong> Check comes first." in answers
    assert "Only a pawn" in answers
