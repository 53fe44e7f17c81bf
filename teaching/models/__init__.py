from teaching.models.events import EventGame, Namesake, Seat, Tournament, WaitingTournament
from teaching.models.homework import Assignment, Homework, SetPosition
from teaching.models.lessons import (
    AskedQuestion,
    Chapter,
    Follower,
    Lesson,
    LiveLesson,
    LogEntry,
    WaitingStudy,
)
from teaching.models.nights import ClubNight, NightBoard, NightEntry
from teaching.models.notes import Note

__all__ = [
    "AskedQuestion",
    "Assignment",
    "Chapter",
    "ClubNight",
    "EventGame",
    "Follower",
    "Homework",
    "Lesson",
    "LiveLesson",
    "LogEntry",
    "Namesake",
    "NightBoard",
    "NightEntry",
    "Note",
    "Seat",
    "SetPosition",
    "Tournament",
    "WaitingStudy",
    "WaitingTournament",
]
