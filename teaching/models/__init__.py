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
from teaching.models.terms import GroupPlace, Meeting, PlannedUnit, Presence, Term

__all__ = [
    "AskedQuestion",
    "Assignment",
    "Chapter",
    "ClubNight",
    "EventGame",
    "Follower",
    "GroupPlace",
    "Homework",
    "Lesson",
    "LiveLesson",
    "LogEntry",
    "Meeting",
    "Namesake",
    "NightBoard",
    "NightEntry",
    "Note",
    "PlannedUnit",
    "Presence",
    "Seat",
    "SetPosition",
    "Term",
    "Tournament",
    "WaitingStudy",
    "WaitingTournament",
]
