from teaching.models.homework import Assignment, Homework, SetPosition
from teaching.models.lessons import AskedQuestion, Chapter, Follower, Lesson, LiveLesson, LogEntry
from teaching.models.notes import Note
from teaching.models.tournaments import Tournament, TournamentPlayer

__all__ = [
    "AskedQuestion",
    "Assignment",
    "Chapter",
    "Follower",
    "Homework",
    "Lesson",
    "LiveLesson",
    "LogEntry",
    "Note",
    "SetPosition",
    "Tournament",
    "TournamentPlayer",
]
