"""Which job follows which, and every priority.

    import        -> plan_reviews; so does a file that is read again
    plan_reviews  -> review, player_summary, repertoire
    review        -> player_summary; so do a closer look, a full review and a correction
    player_summary -> forecasts, style, skills, drills
    skills        -> goal_report; the focus's goal, and its trend for dashboards
    a new focus   -> focus, drills
    repertoire    -> leaks
    an answer     -> homework, drills

A feature may ask for its own job. Whatever one feature sets off in another is written here.
"""

from collections.abc import Callable, Iterable
from uuid import UUID

from django.conf import settings
from django.db import transaction

from accounts.models import User
from coaching.cards.card import priced
from coaching.cards.first_cards import note_first_cards
from coaching.cards.fraction import fixable_fraction
from coaching.cards.overview import overview_of
from coaching.cards.player_summary import store_summary, summary_of
from coaching.cards.window import choose_window
from coaching.focus.choosing import follow_the_evidence
from coaching.focus.digest import MOST_GAMES, note_new_games
from coaching.focus.progress import note_trend
from coaching.forecasts.worker_model import model_version
from coaching.goals.mail import request_report
from coaching.goals.plan import set_first_goal
from coaching.goals.standing import note_goal_standing
from coaching.reviews.planning import just_played, owed_reviews, players_with_outdated_reviews
from coaching.reviews.running import edited_since_read, run_closer_look, run_review, store_review
from coaching.reviews.stored_tags import Retagging, recount_repeats
from coaching.skills.judging import judge_next_games
from engine.review.findings import Review
from games.models import Game
from games.store import request_reviews
from jobs import owed
from jobs.kinds import JobKind
from jobs.queue import cancel_all_but, enqueue, line_up
from jobs.worker import MoreToDo, Postponed
from openings.refreshing import rebuild_repertoire, request_repertoire
from play.fair_play import refuse_help
from play.playing import leave_games
from practice.course.placement import follow_placement
from practice.course.progress import follow_unit
from practice.models import Attempt
from practice.preparing import request_drills
from practice.repertoire_lines import bring_back_lines, follow_repertoire
from practice.retagging import detach_exercises, follow_tags
from push.feeds import Feed
from teaching.events.copies import keep_the_result
from teaching.events.correcting import follow_corrected_result, follow_deleted_result
from teaching.events.publishing import place_waiting_games
from teaching.homework import hand_in
from teaching.live.leading import end_lessons_for_class, end_lessons_for_student
from teaching.nights.results import record_played_board
from teaching.notes import unpin_notes

AT_ONCE, ASKED_FOR, ON_SHOW, BEHIND, SCANS_ON_SHOW, OTHER_SCANS = range(6)
"""Priorities, the most urgent first. ON_SHOW is work for the page that a player is watching."""

# A kind's name is stored with each queued job, so renaming one takes a migration.
JOBS = {
    "import": JobKind("imports", "games.importing.run_import", AT_ONCE, unattended_priority=BEHIND),
    "reread": JobKind("imports", "games.rereading.run_reread", AT_ONCE),
    "study": JobKind("imports", "teaching.lessons.importing.read_waiting_study", AT_ONCE),
    "tournament": JobKind("imports", "teaching.events.uploading.read_waiting_tournament", AT_ONCE),
    "repertoire_file": JobKind("imports", "openings.kept.importing.read_waiting_lines", AT_ONCE),
    "forget_file": JobKind("imports", "games.importing.forget_file", BEHIND),
    "sync_timer": JobKind("imports", "games.linking.run_timer", AT_ONCE),
    "plan_reviews": JobKind("reviews", "elocoach.pipeline.plan_reviews", AT_ONCE),
    "full_review": JobKind("reviews", "elocoach.pipeline.review_in_full", ASKED_FOR),
    "closer_look": JobKind("reviews", "elocoach.pipeline.look_closer", ASKED_FOR),
    "player_summary": JobKind("reviews", "elocoach.pipeline.refresh_summary", ASKED_FOR),
    "assignment": JobKind("reviews", "teaching.handing_out.score_next_position", ASKED_FOR),
    "review": JobKind("reviews", "elocoach.pipeline.review_stored_game", ON_SHOW),
    "drills": JobKind("reviews", "practice.preparing.prepare_next_drill", ON_SHOW),
    "repertoire": JobKind("reviews", "elocoach.pipeline.refresh_repertoire", ON_SHOW),
    "leaks": JobKind("reviews", "practice.opening_drills.diagnose_next", ON_SHOW),
    "opening_scores": JobKind("reviews", "practice.opening_drills.score_tree", ON_SHOW),
    "opponent_games": JobKind("imports", "openings.opponents.fetching.fetch_opponent", AT_ONCE),
    "forget_opponent": JobKind("imports", "openings.opponents.fetching.forget_opponent", BEHIND),
    "opening_network": JobKind("reviews", "openings.rebuilding.run_rebuild", BEHIND),
    "forecasts": JobKind("models", "coaching.forecasts.forecasting.make_forecasts", ASKED_FOR),
    "skills": JobKind("models", "elocoach.pipeline.judge_moves", ASKED_FOR),
    "focus": JobKind("models", "elocoach.pipeline.follow_focus", ASKED_FOR),
    "goal_report": JobKind("imports", "coaching.goals.mail.mail_report", BEHIND),
    "style": JobKind("models", "coaching.style.profiles.refresh_style", ON_SHOW),
    "trial": JobKind("interactive", "practice.trials.answer_trial", AT_ONCE, lease_seconds=2),
    "computer_move": JobKind("interactive", "play.computer.answer_move", AT_ONCE, lease_seconds=2),
    # This queue's worker is the one that gives way to all others.
    "clear_expired": JobKind("models", "elocoach.clearing.clear_expired", BEHIND),
}
REVIEW_PRIORITIES = {
    (True, True): ON_SHOW,
    (True, False): BEHIND,
    (False, True): SCANS_ON_SHOW,
    (False, False): OTHER_SCANS,
}
"""A review's priority, by whether its game is a loss or in the digest, and is in the default window."""
WHILE_REVIEWING_SECONDS = 20
REVIEWS_BEFORE_LEAKS = 100
"""Reviews that go ahead of a player's opening repairs, which would delay a first card by many seconds."""
SECONDS_A_PLACE = 0.5
"""A full line of reviews is topped up after this long for each place in it."""


def plan_reviews(player_id: int) -> None:
    """Games have come or gone."""
    window = choose_window(player_id)
    shown = list(window.games().values_list("pk", flat=True)) if window else []
    groups = owed_reviews(player_id, shown, MOST_GAMES)
    room, lined_up = settings.MOST_QUEUED_REVIEWS, set[int]()
    for group, priority in REVIEW_PRIORITIES.items():
        lined_up.update(games := groups.get(group, [])[: room - len(lined_up)])
        line_up("review", games, player_id, priority=priority)
    if more_to_come := sum(map(len, groups.values())) > room:
        cancel_all_but("review", lined_up, player_id)
    line_up("review", just_played(player_id), player_id, priority=AT_ONCE)
    with transaction.atomic():
        _follow(recount_repeats(player_id))
    if window:
        note_first_cards(window)
    note_new_games(player_id)
    request_summary(player_id)
    request_repertoire(player_id)
    if more_to_come:
        raise Postponed(room * SECONDS_A_PLACE)


def review_stored_game(game_id: int) -> MoreToDo | None:
    reviewed = run_review(game_id)
    return save_review(*reviewed) if reviewed else None


def look_closer(game_id: int) -> MoreToDo | None:
    reviewed = run_closer_look(game_id)
    return save_review(*reviewed) if reviewed else None


def review_in_full(game_id: int) -> MoreToDo | None:
    reviewed = run_review(game_id, in_full=True)
    return save_review(*reviewed) if reviewed else None


@transaction.atomic
def save_review(game: Game, found: Review) -> MoreToDo | None:
    """Store the review and ask for what follows. A game that was edited meanwhile needs another review."""
    if edited_since_read(game):
        return MoreToDo()
    changes = store_review(game, found)
    _follow(changes)
    # A waiting summary comes round by itself, so in a backlog only the last review needs to hurry it.
    if changes and not all(owed.is_waiting(game.player_id, kind) for kind in ("player_summary", "review")):
        request_summary(game.player_id)
    return None


def follow_correction(player_id: int, change: Retagging) -> None:
    follow_tags(change)
    request_summary(player_id)


def follow_answer(attempt: Attempt) -> None:
    request_drills(attempt.schedule.player_id)


def request_summary(player_id: int) -> None:
    enqueue("player_summary", player_id, player_id)


def refresh_summary(player_id: int) -> None:
    """Store the player's summary, and again later for as long as they have reviews waiting."""
    more_to_come = owed.is_under_way(player_id, ["review"])
    if window := choose_window(player_id):
        note_first_cards(window)
    if not _summarise(player_id):
        return
    # Style is the dearest of the models' jobs, and no card waits for it.
    reviewing_window = more_to_come and owed.is_waiting(player_id, "review", ON_SHOW)
    request_models(player_id, with_style=not reviewing_window)
    request_drills(player_id)
    if more_to_come:
        raise Postponed(WHILE_REVIEWING_SECONDS)


def _summarise(player_id: int) -> bool:
    """Store the summary and, once all losses are reviewed, follow it with the focus.

    False for a deleted account.
    """
    overview = overview_of(player_id)
    if not store_summary(player_id, overview):
        return False
    if overview and not (
        overview.unreviewed_losses and owed.is_under_way(player_id, ["plan_reviews", "review"])
    ):
        follow_the_evidence(player_id, overview)
    return True


def request_focus_work(player_id: int) -> None:
    enqueue("focus", player_id, player_id)


def follow_focus(player_id: int) -> None:
    set_first_goal(player_id)
    note_goal_standing(player_id)
    note_trend(player_id)


def request_models(player_id: int, *, with_style: bool = True) -> None:
    enqueue("forecasts", player_id, player_id)
    if with_style:
        enqueue("style", player_id, player_id)
    enqueue("skills", player_id, player_id)


def judge_moves(player_id: int) -> MoreToDo | None:
    if more := judge_next_games(player_id):
        return more
    # A habit's status rests on the slips too.
    if _summarise(player_id):
        follow_focus(player_id)
        request_report(player_id)
    return None


def refresh_repertoire(player_id: int) -> None:
    if rebuild_repertoire(player_id):
        reviewing = owed.is_waiting(player_id, "review", ON_SHOW)
        enqueue("leaks", player_id, player_id, turn=REVIEWS_BEFORE_LEAKS if reviewing else 0)


def plan_outdated_reviews() -> None:
    """After an upgrade, redo the reviews that an older reviewer made. They stand until then."""
    for player_id in players_with_outdated_reviews():
        request_reviews(player_id)


def plan_outdated_models() -> None:
    """After an upgrade, redo what older weights made. It stands until then."""
    players = User.objects.filter(summary__isnull=False).exclude(style_profile__version=model_version())
    for player_id in players.values_list("pk", flat=True):
        request_models(player_id)


def plan_missing_focuses() -> None:
    """After an upgrade, store the focus that a player's cards point to, so that its goal follows."""
    players, fraction = User.objects.filter(summary__isnull=False, commitments=None), fixable_fraction()
    for player in players.select_related("summary").iterator():
        if (summary := summary_of(player)) and priced(summary.habit_counts, fraction).suggested:
            request_summary(player.pk)


def _follow(changes: Iterable[Retagging]) -> None:
    for change in changes:
        follow_tags(change)


FOLLOWERS: dict[str, list[Callable[..., object]]] = {
    "tags_corrected": [follow_correction],
    "class_joined": [place_waiting_games],
    "coach_leaving": [end_lessons_for_class],
    "account_deleting": [leave_games],
    "link_ending": [end_lessons_for_student],
    "result_corrected": [follow_corrected_result],
    "result_deleting": [follow_deleted_result],
    "game_changing": [keep_the_result],
    "game_changed": [detach_exercises, unpin_notes],
    "repertoire_changed": [follow_repertoire],
    "repertoire_left": [bring_back_lines],
    "focus_changed": [request_focus_work, request_drills],
    "work_begun": [request_focus_work, request_drills],
    "trial_starting": [refuse_help],
    "game_played": [record_played_board],
    "answered": [hand_in, follow_unit, follow_placement, follow_answer],
}
"""For each event that `accounts.events.announce` is given, what runs within its transaction.

An event whose name ends in "ing" has yet to happen, and a follower may refuse it.
"""

FEEDS = {
    "player": Feed("push.feeds.player_nudges", pause=0.5),
    "class": Feed("push.feeds.class_nudges", pause=0.5),
    "game": Feed("play.state.game_states"),
    "trial": Feed("practice.trials.trial_states", UUID),
    "lesson": Feed("teaching.live.state.lesson_states", UUID),
    "answers": Feed("teaching.live.state.lesson_states", UUID, pause=0.2),
}
"""What a page can listen to. `push.notices.notify` says that one has changed."""
