from coaching.models.cards import Commitment, FirstCards, NewGames, StoredSummary
from coaching.models.fraction import FixableFraction
from coaching.models.reviews import Correction, HabitTag, Review, Variations
from coaching.models.skills import HabitSlips, JudgedGame, WeeklyGoal
from coaching.models.style import Forecast, GameStyle, StyleProfile

__all__ = [
    "Commitment",
    "Correction",
    "FirstCards",
    "FixableFraction",
    "Forecast",
    "GameStyle",
    "HabitSlips",
    "HabitTag",
    "JudgedGame",
    "NewGames",
    "Review",
    "StoredSummary",
    "StyleProfile",
    "Variations",
    "WeeklyGoal",
]
