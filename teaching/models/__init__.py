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
from teaching.models.notes import Note

__all__ = [
    "AskedQuestion",
    "Assignment",
    "Chapter",
    "EventGame",
    "Follower",
    "Homework",
    "Lesson",
    "LiveLesson",
    "LogEntry",
    "Namesake",
    "Note",
    "Seat",
    "SetPosition",
    "Tournament",
    "WaitingStudy",
    "WaitingTournament",
]
