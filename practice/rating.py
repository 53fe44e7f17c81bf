"""The practice rating. An answer is a match between the player and the exercise."""

import math
from statistics import NormalDist

from django.db.models import F

from accounts.locks import in_turn
from practice.library.choosing import level_of
from practice.models import PRIOR_DOUBT, Attempt, Exercise, PracticeRating
from ratings.trueskill import Result, Rules, Skill, rate

RULES = Rules(beta=200, tau=12, draw_probability=0)
"""With this beta, a lead in points wins about as often as it does on the Elo curve."""
ABOVE_GAMES, FIRST_DOUBT, THEME_DOUBT = 200, 350, 150
"""A new rating starts this far above the player's level in games. A theme's starts at the overall one."""
SOLVED = 0.75
"""The part of their exercises that a player is meant to solve."""
HINTED, NAMED_THEME = 0.25, 0.5
"""The weight of a right answer after a hint, and of any answer when the player knew the theme."""


def rating_of(player_id: int, theme: str = "") -> PracticeRating:
    """The stored rating, or an unsaved first guess."""
    if stored := PracticeRating.objects.filter(player_id=player_id, theme=theme).first():
        return stored
    if theme:
        overall = rating_of(player_id)
        sigma = max(overall.sigma, THEME_DOUBT)
        return PracticeRating(player_id=player_id, theme=theme, mu=overall.mu, sigma=sigma)
    return PracticeRating(player_id=player_id, mu=level_of(player_id) + ABOVE_GAMES, sigma=FIRST_DOUBT)


def suitable_difficulty(player_id: int, theme: str = "") -> int:
    return difficulty_for(rating_of(player_id, theme).mu)


def difficulty_for(mu: float) -> int:
    """The difficulty that a player of that rating solves about three times in four."""
    return round(mu - NormalDist().inv_cdf(SOLVED) * math.sqrt(2 * RULES.beta**2 + PRIOR_DOUBT**2))


def after_answer(player: Skill, exercise: Skill, *, solved: bool, weight: float) -> tuple[Skill, Skill]:
    """Both ratings, moved by that part of the ladder's update."""
    (first,), (second,) = rate([player], [exercise], Result.FIRST if solved else Result.SECOND, RULES).teams

    def moved(old: Skill, new: Skill) -> Skill:
        return Skill(old.mu + weight * (new.mu - old.mu), old.sigma + weight * (new.sigma - old.sigma))

    return moved(player, first), moved(exercise, second)


def rate_first_answer(attempt: Attempt, *, hinted: bool, named_theme: bool) -> None:
    """A repeat is not rated, since its answer may be remembered."""
    exercise, player_id, solved = attempt.exercise, attempt.schedule.player_id, bool(attempt.correct)
    if exercise.difficulty is None:
        return
    weight = (HINTED if hinted and solved else 1) * (NAMED_THEME if named_theme else 1)
    before = Skill(exercise.difficulty, exercise.doubt)
    with in_turn(f"practice rating {player_id}"):
        # The overall rating comes last, and is the one that the exercise has met.
        for rating in [rating_of(player_id, theme) for theme in dict.fromkeys([exercise.pattern, ""])]:
            player, now = after_answer(Skill(rating.mu, rating.sigma), before, solved=solved, weight=weight)
            rating.mu, rating.sigma, rating.answers = player.mu, player.sigma, rating.answers + 1
            rating.save()
    attempt.rating = round(player.mu)
    attempt.save(update_fields=["rating"])
    # Another player may be answering it at the same moment.
    moved = F("difficulty") + (now.mu - before.mu)
    Exercise.objects.filter(pk=exercise.pk).update(difficulty=moved, doubt=now.sigma)
