from coaching.models.fraction import FixableFraction
from coaching.models.practice import Attempt, Commitment, Drill, Trial
from coaching.models.reviews import Correction, Review
from coaching.models.standing import FirstCards, StoredDigest

__all__ = [
    "Attempt",
    "Commitment",
    "Correction",
    "Drill",
    "FirstCards",
    "FixableFraction",
    "Review",
    "StoredDigest",
    "Trial",
]
