"""Simulated tournament files, and what a class's views of their games show."""

import io

from games.owner import name_key
from ratings.ladder import Ladder
from teaching.events import uploading
from teaching.events.publishing import with_seats
from teaching.events.standings import standings_of

OPENINGS = (
    "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5",
    "1. d4 Nf6 2. c4 g6 3. Nc3 Bg7 4. e4 d6 5. Nf3 O-O 6. Be2 e5",
    "1. c4 c5 2. Nc3 Nc6 3. g3 g6 4. Bg2 Bg7 5. a3 a6 6. Rb1 Rb8",
    "1. e4 c6 2. d4 d5 3. e5 Bf5 4. Nf3 e6 5. Be2 c5 6. Be3 Nd7",
    "1. Nf3 d5 2. g3 Bg4 3. Bg2 Nd7 4. h3 Bxf3 5. Bxf3 c6 6. d3 e6",
    "1. b3 e5 2. Bb2 Nc6 3. e3 d5 4. Bb5 Bd6 5. f4 Qh4+ 6. g3 Qe7",
)


def board(white, black, result="1-0", number=1, moves=OPENINGS[0], **more):
    tags = {"Event": "Simulated Cup", "Date": "2024.03.01", "Round": number, "White": white, "Black": black}
    tags |= {"Result": result, **more}
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + f"\n{moves} {result}\n\n"


def send(classroom, text):
    return uploading.upload(
        classroom.coaches.first(), classroom, "cup.pgn", io.BytesIO(text.encode()), for_ladder=True
    )


def ratings(classroom):
    return {rung.name: round(rung.skill.mu, 6) for rung in Ladder(classroom).standings()}


def views(classroom):
    """Points by name: on the ladder, in the standings, and in each student's own games."""
    members = [one.student for one in classroom.memberships.all()]
    careers = {rung.name: rung.career for rung in Ladder(classroom).standings()}
    by_name = {
        name_key(one.name): one.points for one in standings_of(with_seats(classroom.event_games.all()))
    }
    worth = {"win": 1, "draw": 0.5}
    return (
        {name: career.wins + career.draws / 2 for name, career in careers.items()},
        {one.name: by_name.get(name_key(one.name), 0) for one in members},
        {one.name: sum(worth.get(game.outcome, 0) for game in one.games.all()) for one in members},
    )


def points(classroom):
    """The points above zero, once all three views are seen to agree."""
    on_ladder, in_standings, in_games = views(classroom)
    assert on_ladder == in_standings == in_games
    return {name: scored for name, scored in on_ladder.items() if scored}
