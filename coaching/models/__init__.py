from coaching.models.cards import FirstCards, StoredSummary
from coaching.models.fraction import FixableFraction
from coaching.models.lessons import Chapter, Follower, Lesson, LiveLesson, LogEntry
from coaching.models.practice import Attempt, Commitment, Drill, Puzzle, Trial
from coaching.models.reviews import Correction, HabitTag, Review, Variations
from coaching.models.skills import HabitSlips, JudgedGame, WeeklyGoal
from coaching.models.style import Forecast, GameStyle, StyleProfile
from coaching.models.teaching import Assignment, Homework, Note, SetPosition, Tournament, TournamentPlayer

__all__ = [
    "Assignment",
    "Attempt",
    "Chapter",
    "Commitment",
    "Correction",
    "Drill",
    "FirstCards",
    "FixableFraction",
    "Follower",
    "Forecast",
    "GameStyle",
    "HabitSlips",
    "HabitTag",
    "Homework",
    "JudgedGame",
    "Lesson",
    "LiveLesson",
    "LogEntry",
    "Note",
    "Puzzle",
    "Review",
    "SetPosition",
    "StoredSummary",
    "StyleProfile",
    "Tournament",
    "TournamentPlayer",
    "Trial",
    "Variations",
    "WeeklyGoal",
]
