"""Who may use each route. A new route fails the walk until it is listed here."""

from play.api.urls import ACTIONS as PLAY_ACTIONS

STRANGER, OTHER, FORMER, COACH, STUDENT = ROLES = ("stranger", "other", "former", "coach", "student")
ANYONE = set(ROLES)
SIGNED_IN = ANYONE - {STRANGER}
BOTH = {STUDENT, COACH}

LIBRARY_ROUTES = {"accounts/": ANYONE, "admin/": set()}
"""By prefix: allauth's pages, and the admin site."""
WRITERS = {
    "coaching_api:game": {STUDENT},
    "ratings_api:ladder": {COACH},
    "ratings_api:results": {COACH},
    "teaching:log": {COACH},
    "teaching_api:log": {COACH},
}
"""Who may POST, PUT, PATCH or DELETE, where that is fewer than those who may read."""
QUERIES = dict.fromkeys(("openings:opening", "openings_api:opening"), "?name=Sicilian+Defense")
BY_LINK = {"accounts:join", "accounts_api:join"}
"""Whoever holds an invitation is told the class's name."""


def routes(world):
    """For each route's name: who is let in by every method that it has, and its arguments."""
    player = {"username": world.student.username}
    live = {"key": str(world.live.key)}

    def of(row):
        return {"pk": row.pk}

    table = [
        (ANYONE, {}, "home health schema accounts:code coaching:demo ratings:calculator"),
        (ANYONE, {}, "coaching_api:worth ratings_api:skill practice_api:trials"),
        (ANYONE, {}, "style:pieces style:api_pieces licences source"),
        (ANYONE, {}, "coaching:analysis games:read_pasted"),
        (ANYONE, {"habit": "rushing"}, "practice:lesson"),
        (set(), {"name": "missing.js"}, "engine_file"),
        (ANYONE, {"name": "wk"}, "games:piece"),
        (ANYONE, {"key": str(world.trial.key)}, "practice_api:trial"),
        (set(), {"token": "guess"}, "accounts:first_admin"),
        # These act on the viewer's own data.
        (SIGNED_IN, {}, "accounts:settings accounts:delete accounts:invite accounts:classes coaching:export"),
        (SIGNED_IN, {}, "games:add games:enter games:names games:linked games:follow_sheet coaching:retry"),
        (
            SIGNED_IN,
            {},
            "practice:practice practice:practice_status practice:choose_habit practice:practice_pgn",
        ),
        (SIGNED_IN, {}, "teaching:dashboard teaching:spreadsheet teaching:projector teaching:assignments"),
        (SIGNED_IN, {}, "teaching:new_assignment accounts_api:me accounts_api:deletion accounts_api:tokens"),
        (
            SIGNED_IN,
            {},
            "accounts_api:invitations accounts_api:links accounts_api:classes accounts_api:memberships",
        ),
        (SIGNED_IN, {}, "games_api:imports games_api:entries games_api:accounts games_api:names"),
        (
            SIGNED_IN,
            {},
            "coaching_api:export coaching_api:retry teaching_api:students teaching_api:students_csv",
        ),
        (SIGNED_IN, {}, "teaching_api:projector teaching_api:assignments teaching_api:homework"),
        (SIGNED_IN, {}, "practice_api:practice practice_api:practice_pgn practice_api:themes"),
        (SIGNED_IN, {}, "skills:goal coaching_api:goal"),
        (SIGNED_IN, {}, "style:listing style:api_listing accounts:language accounts:time_zone"),
        (SIGNED_IN, {"token": world.invitation.token}, "accounts:join accounts_api:join"),
        (SIGNED_IN, {"habit": "rushing"}, "practice:start"),
        (SIGNED_IN, {"pattern": "fork"}, "practice:theme practice_api:theme"),
        (ANYONE, {}, "practice:course"),
        (ANYONE, {"key": "rook"}, "practice:unit"),
        (SIGNED_IN, {}, "practice:placement practice:choose_level practice_api:course"),
        (
            SIGNED_IN,
            {"key": "rook"},
            "practice:start_unit practice:unit_next practice:unit_check practice_api:unit",
        ),
        (SIGNED_IN, {"key": "rook", "place": 1}, "practice:unit_exercise"),
        (SIGNED_IN, {"key": "rook"}, "teaching:teach_unit teaching:unit_projector teaching:unit_worksheet"),
        (BOTH, player, "practice:players_course teaching:parents_report"),
        (BOTH, {**player, "level": 1}, "teaching:certificate"),
        ({COACH}, of(world.classroom), "teaching:grid teaching:terms teaching:certificates"),
        ({COACH}, of(world.term), "teaching:term teaching:term_reports"),
        ({COACH}, of(world.term.meetings.get()), "teaching:meeting"),
        (SIGNED_IN, {}, "repertoire:edit repertoire:api_edit practice:lines practice_api:next_line"),
        # The student's alone.
        ({STUDENT}, of(world.line), "practice_api:line_answer"),
        ({STUDENT}, {"username": "late"}, "accounts:allow_coach"),
        ({STUDENT}, of(world.token), "accounts:revoke_token accounts_api:token"),
        (
            {STUDENT},
            of(world.source),
            "games:import games:choose_owner games:choose_encoding games:delete_import",
        ),
        (
            {STUDENT},
            of(world.source),
            "games_api:import games_api:owner games_api:encoding games_api:skipped",
        ),
        ({STUDENT}, of(world.game), "games:edit games:delete_game"),
        ({STUDENT}, of(world.skipped), "games:repair games_api:repair"),
        ({STUDENT}, of(world.alias), "games:forget_name games_api:name"),
        ({STUDENT}, of(world.account), "games:sync games:unlink games_api:account"),
        (
            {STUDENT},
            of(world.drill),
            "practice:drill practice_api:drill practice_api:threat practice_api:hint practice_api:answer",
        ),
        ({STUDENT}, of(world.drill), "practice_api:clock teaching:newest_answer"),
        ({STUDENT}, of(world.homework), "teaching:homework"),
        # The student's, and their coach's.
        (BOTH, player, "coaching:tab coaching:games teaching:report coaching_api:cards coaching_api:games"),
        (BOTH, player, "openings:repertoire openings:status openings:advice openings:map openings:trends"),
        (BOTH, player, "openings:opening openings:opponent openings_api:repertoire openings_api:tree"),
        (BOTH, player, "openings_api:advice openings_api:map openings_api:trends openings_api:opening"),
        (BOTH, player, "openings_api:opponent style:style style:own_pieces style:api_style"),
        (BOTH, player, "openings:explore openings:download openings_api:kept"),
        (BOTH, player, "skills:skills skills:plan coaching_api:skills coaching_api:plan"),
        (BOTH, player, "coaching:focus coaching:digest coaching:progress coaching_api:focus"),
        (BOTH, {**player, "measure": "opening"}, "skills:skill"),
        (BOTH, of(world.game), "style:api_odds"),
        (BOTH, {**player, "habit": "rushing"}, "coaching:habit coaching_api:habit"),
        (BOTH, of(world.game), "coaching:game coaching:review_status coaching:full_review coaching:correct"),
        (BOTH, of(world.game), "coaching:closer_look_status"),
        (
            BOTH,
            of(world.game),
            "coaching:download coaching:walk teaching:write_note coaching_api:game coaching_api:game_pgn",
        ),
        (
            BOTH,
            of(world.game),
            "coaching_api:full_review coaching_api:correction coaching_api:variations teaching_api:notes",
        ),
        (BOTH, of(world.note), "teaching:note teaching:remove_note teaching_api:note"),
        (BOTH, of(world.link), "accounts:end_link accounts_api:link"),
        (BOTH, of(world.membership), "accounts:membership accounts_api:membership"),
        (BOTH, of(world.classroom), "ratings:ladder ratings_api:ladder ratings_api:results"),
        (BOTH, of(world.offer), "play:game play_api:game"),
        (BOTH, of(world.night), "teaching:night_sheet"),
        # Games on the site.
        (SIGNED_IN, {}, "play:lobby play_api:games"),
        ({STUDENT}, of(world.offer), " ".join(f"play_api:{name}" for name in ("moves", *PLAY_ACTIONS))),
        ({COACH}, of(world.offer), "play_api:adjudicate"),
        ({COACH}, of(world.classroom), "play:boards teaching:nights"),
        ({COACH}, of(world.night), "teaching:night"),
        # The coach's alone.
        (
            {COACH},
            of(world.classroom),
            "accounts:class accounts:invite_to_class accounts:enrol accounts:stop_coaching",
        ),
        ({COACH}, of(world.classroom), "accounts:add_children accounts:new_class_codes teaching:tournaments"),
        (
            {COACH},
            of(world.classroom),
            "ratings:record ratings:what_if ratings:pairings ratings_api:pairings",
        ),
        ({COACH}, of(world.classroom), "accounts_api:class accounts_api:members accounts_api:children"),
        ({COACH}, of(world.classroom), "teaching_api:tournaments teaching_api:event_games"),
        ({COACH}, {**of(world.classroom), "match_pk": world.match.pk}, "ratings:correct ratings_api:result"),
        ({COACH}, of(world.invitation), "accounts:withdraw accounts_api:invitation"),
        (
            {COACH},
            {"username": world.child.username},
            "accounts:new_code accounts:delete_child accounts_api:child",
        ),
        ({COACH}, of(world.assignment), "teaching:assignment teaching_api:assignment teaching_api:answers"),
        ({COACH}, {**of(world.classroom), "username": "late"}, "accounts:remove_coach accounts_api:coach"),
        ({COACH}, {**of(world.classroom), "board": world.board.id}, "ratings_api:board"),
        ({COACH}, {**of(world.assignment), "answer": world.answer.pk}, "teaching_api:set_again"),
        # Lessons.
        (SIGNED_IN, {}, "teaching:lessons teaching:draft teaching_api:lessons teaching_api:drafts"),
        (SIGNED_IN, {}, "teaching_api:study_imports teaching_api:under_way teaching_api:new_notes"),
        (
            {COACH},
            of(world.lesson),
            "teaching:lesson teaching:worksheet teaching:lesson_pgn teaching_api:lesson",
        ),
        ({COACH}, of(world.lesson), "teaching_api:lesson_pgn teaching_api:copies teaching_api:chapters"),
        ({COACH}, of(world.lesson), "teaching_api:lesson_homework teaching_api:teaching"),
        ({COACH}, of(world.chapter), "teaching:chapter teaching_api:chapter"),
        ({COACH}, live, "teaching:teach teaching_api:lead"),
        (BOTH, live, "teaching:live teaching_api:live"),
        ({STUDENT}, live, "teaching_api:live_moves"),
        (BOTH, player, "teaching:log teaching_api:log"),
        ({COACH}, of(world.lines), "teaching:saved_lines"),
        (BOTH, of(world.entry), "teaching:remove_entry teaching_api:log_entry"),
        (
            BOTH,
            of(world.note),
            "teaching:reply teaching:read_note teaching_api:replies teaching_api:read_note",
        ),
        (BOTH, of(world.answer), "teaching:answer teaching_api:answer_notes"),
        ({COACH}, of(world.tournament), "teaching:tournament teaching_api:tournament"),
        ({COACH}, of(world.tournament.games.get()), "teaching:event_game teaching_api:event_game"),
    ]
    return {name: (roles, arguments) for roles, arguments, names in table for name in names.split()}
