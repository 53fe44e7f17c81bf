from coaching.models.fraction import FixableFraction
from coaching.models.practice import Attempt, Commitment, Drill, Trial
from coaching.models.reviews import Correction, Review
from coaching.models.standing import FirstCards, StoredDigest
from coaching.models.style import Forecast, GameStyle, StyleProfile
from coaching.models.teaching import Assignment, Homework, Note, SetPosition, Tournament

__all__ = [
    "Assignment",
    "Attempt",
    "Commitment",
    "Correction",
    "Drill",
    "FirstCards",
    "FixableFraction",
    "Forecast",
    "GameStyle",
    "Homework",
    "Note",
    "Review",
    "SetPosition",
    "StoredDigest",
    "StyleProfile",
    "Tournament",
    "Trial",
]
