import gzip
import io
import random
from types import SimpleNamespace

import chess
import chess.pgn
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts.refusal import Refused
from games.importing import start_import
from teaching.handing_out import script_of
from teaching.lessons.chapter_tree import task_of
from teaching.lessons.editing import add_chapters, create_lesson, edit_chapter
from teaching.lessons.study_pgn import NewChapter, chapters_in, open_study, study_pgn, title_of
from teaching.live.board import moved_to, opening_board
from teaching.models import Lesson
from tests import short_games
from tests.teaching.studies import FORK, STUDY


def read(text):
    file = open_study(io.BytesIO(text if isinstance(text, bytes) else text.encode()))
    return SimpleNamespace(title=title_of(file), chapters=chapters_in(file))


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


@pytest.mark.any_database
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
    assert (added["place"], "bishop" in task_of(added["pgn"]).reason) == (12, True)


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
        (STUDY.replace("2. Nf3 Nc6", "2. Nf3 Nc9"), "Chapter 2: Move 2... Nc9 is not a chess move"),
        (STUDY.replace("25... Rxa7", "25... Rxa6"), "Chapter 1: Move 25... Rxa6 is illegal"),
        (STUDY.replace("25... Rxa7)", "25... Rxa7"), "never closed"),
        (STUDY.replace("From Position", "Crazyhouse"), "only standard chess"),
        ("Nf3 Nf6 Ng1 Ng8 " * 151, "600 moves at most"),
        ("1. e4 " + "(d4)" * 3000, "more than 3,000 moves"),
        ("{ " * 100_000, "never closed"),
        (STUDY.replace("Take the centre. }", "Take the centre."), "comment is never closed"),
        ("1. e4 " + "(1. d4 " * 200 + ")" * 200, "nested"),
        ("1. e4 *\n" * 65, "at most 64"),
        ("{" + "a" * 2**20 + "}", "1 MB"),
        (" \n", "empty"),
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


def test_positions_without_moves_are_chapters_and_lose_impossible_rights():
    stale = FORK.replace(" w - ", " w KQ ")
    chapters = read("".join(f'[Event "Club: {name}"]\n[fen "{stale}"]\n\n' for name in "ABC")).chapters
    assert [(one.title, task_of(one.pgn).fen) for one in chapters] == [(name, FORK) for name in "ABC"]


def test_signs_and_other_piece_letters_are_shown_in_the_usual_way():
    (chapter,) = read("1. c4 Sf6 (1... g5?! 2. d4 ±) 2. Sc3 = ½-½").chapters
    assert task_of(chapter.pgn).written_out == [("1. c4 Nf6 ( 1... g5?! 2. d4 +/- ) 2. Nc3 =", "")]


def test_homework_follows_a_repeated_move_and_leaves_out_commands_and_passes():
    moves = '{[#] [%anno "C", c]} 25. Nc7+ (25. Nc7+ {Both.} Kd7 26. Nxa8 -- 27. Nb6+) (25. --! Ke7) *'
    script = script_of(read(f'[FEN "{FORK}"]\n\n{moves}').chapters[0].pgn)
    assert (script.question, script.lines) == ("", (("b5c7", "e8d7", "c7a8"),))


def test_with_no_orientation_the_student_moves_last_until_the_editor_changes_that(coach, coaching):
    lesson = create_lesson(coach, "Mate", read("1. g4 {And now?} e6 2. f3 Qh4# *").chapters)
    chapter = lesson.chapters.get()
    assert (script_of(chapter.pgn).question, script_of(chapter.pgn).lines) == (
        "And now?",
        (("e7e6", "f2f3", "d8h4"),),
    )
    edit_chapter(chapter, pgn="1. g4 e6 2. f3 *")
    assert coaching.get(chapter.get_absolute_url()).context["tree"]["headers"]["Orientation"] == "black"
    edit_chapter(chapter, pgn=chapter.pgn.replace('"black"', '"white"'))
    assert task_of(chapter.pgn).white


def test_a_stored_chapter_with_no_orientation_keeps_its_side_through_an_export(coach):
    lesson = create_lesson(coach, "Old", [NewChapter("One", '[Event "?"]\n\n1. e4 e5 *')])
    assert task_of(lesson.chapters.get().pgn).white
    assert task_of(read(study_pgn(lesson)).chapters[0].pgn).white


def test_a_board_without_kings_is_taught_but_is_no_homework(coach, coaching):
    text = '[FEN "8/8/8/8/3B4/8/8/8 w - - 0 1"]\n\n{Two diagonals.} 1. Bh8 -- {Again.} 2. Ba1 *'
    lesson = create_lesson(coach, "Bishop", read(text).chapters)
    chapter = lesson.chapters.get()
    assert moved_to(opening_board(chapter), ["d4h8", "0000"], chapter).comment == "Again."
    assert not task_of(chapter.pgn).has_move_to_find
    for page in (lesson.get_absolute_url(), chapter.get_absolute_url(), f"/lessons/{lesson.pk}/worksheet/"):
        assert "Two diagonals." in coaching.get(page).text


def test_a_position_is_added_from_an_analysis_address(coach, lesson, api):
    address = f"https://lichess.org/analysis/standard/{FORK.replace(' ', '_')}"
    assert task_of(api(coach, "post", f"lessons/{lesson.pk}/chapters", fen=address)["pgn"]).fen == FORK


def test_text_outside_the_chapters_is_quoted_to_the_coach(coaching):
    file = io.BytesIO(f"For Tuesday\n\n{STUDY}".encode())
    file.name = "study.pgn"
    assert "left out: “For Tuesday”" in coaching.post("/lessons/", {"file": file}, follow=True).text


def test_a_title_that_looks_like_tags_survives_an_export(coach):
    title = 'One"] [Two "x'
    study = read(study_pgn(create_lesson(coach, title, [NewChapter(title, read(STUDY).chapters[0].pgn)])))
    assert (study.title, study.chapters[0].title) == (title, title)


def test_a_lesson_cannot_outgrow_its_own_export(lesson):
    first, second = lesson.chapters.all()
    half = "{" + "word " * 120_000 + "} 1. e4 *"
    edit_chapter(first, pgn=half)
    with pytest.raises(Refused, match="1 MB"):
        edit_chapter(second, pgn=half)
    with pytest.raises(Refused, match="1 MB"):
        add_chapters(lesson, [NewChapter("Again", first.pgn)])
    assert len(read(study_pgn(lesson)).chapters) == 2


def test_chapters_are_reordered_edited_and_copied(coach, coaching, lesson, api):
    first, second = lesson.chapters.all()
    for _twice in range(2):
        coaching.post(f"/chapters/{second.pk}/", {"place": 1})
    api(coach, "patch", f"chapters/{first.pk}", title='Say "fork"\n', play_out=True)
    assert api(coach, "patch", f"chapters/{first.pk}", pgn="1. e5") == 400
    copy = api(coach, "post", f"lessons/{lesson.pk}/copies")
    assert [one["title"] for one in copy["chapters"]] == ["Black replies", 'Say "fork"']
    again = read(study_pgn(Lesson.objects.get(pk=copy["id"]))).chapters[1]
    assert (again.title, again.play_out, task_of(again.pgn).fen) == ('Say "fork"', True, FORK)


def test_a_worksheet_keeps_the_answers_for_their_own_page(coaching, lesson):
    questions, answers = coaching.get(f"/lessons/{lesson.pk}/worksheet/").text.split('class="answers')
    assert (questions.count("<chess-board"), "Which?" in questions, "Nc7" in questions) == (2, True, False)
    assert "<strong>25. Nc7+!</strong> Check comes first." in answers
    assert "Only a pawn" in answers


def test_a_stale_save_of_a_chapter_or_of_the_notes_is_refused(api, coach, coaching, lesson):
    chapter, opened = lesson.chapters.last(), {"title": "Forks", "version": lesson.version}
    route = f"chapters/{chapter.pk}"
    saved = api(coach, "patch", route, pgn="1. d4 *", version=chapter.version)
    assert api(coach, "patch", route, pgn="1. c4 *", version=chapter.version) == 409
    assert "1. d4" in api(coach, "patch", route, title="Queen's pawn", version=saved["version"])["pgn"]

    coaching.post(lesson.get_absolute_url(), {**opened, "notes": "First"})
    refused = coaching.post(lesson.get_absolute_url(), {**opened, "notes": "Second"}).text
    assert "changed elsewhere" in refused and "Second</textarea>" in refused
    assert api(coach, "patch", f"lessons/{lesson.pk}", **opened, notes="Third") == 409
    assert Lesson.objects.get().notes == "First"


@pytest.mark.parametrize("last", ["Nc6", "Nc9"])
def test_a_large_study_is_read_by_a_job_whole_or_not_at_all(monkeypatch, coaching, run_jobs, last):
    monkeypatch.setattr("teaching.lessons.importing.READ_AT_ONCE", 100)
    file = io.BytesIO(STUDY.replace("Nc6", last).encode())
    file.name = "study.pgn"
    reply = coaching.post("/api/v1/lessons/imports/", {"file": file})
    lesson = Lesson.objects.get(title="Forks")
    assert (reply.status_code, reply.json()["lesson"]["waiting_study"]) == (202, {"fault": ""})
    assert "Reading the file" in coaching.get(lesson.get_absolute_url()).text
    run_jobs("imports")
    page = coaching.get(lesson.get_absolute_url()).text
    assert "Reading the file" not in page
    assert (lesson.chapters.count(), "Chapter 2: Move" in page) == (
        (2, False) if last == "Nc6" else (0, True)
    )


def test_a_large_lessons_worksheet_gives_the_main_lines_and_says_so(monkeypatch, coaching, lesson):
    monkeypatch.setattr("teaching.views.lessons.READ_AT_ONCE", 100)
    page = coaching.get(f"/lessons/{lesson.pk}/worksheet/").text
    assert ("too long to print whole" in page, "A whole rook." in page, "Nxa7" in page) == (True, True, False)


def test_lessons_count_toward_the_accounts_size(settings, api, coach, lesson):
    settings.MOST_STORAGE_MB = 1
    edit_chapter(lesson.chapters.first(), pgn=(half := "{" + "word " * 120_000 + "} 1. e4 *"))
    assert api(coach, "post", f"lessons/{lesson.pk}/copies") == 400
    other = create_lesson(coach, "Another", read("1. e4 *").chapters)
    with pytest.raises(Refused, match="account here holds"):
        edit_chapter(other.chapters.get(), pgn=half)
