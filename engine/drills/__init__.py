"""Practice positions with every move scored beforehand, so that an answer needs no engine."""

from engine.drills import punishing, scoring

# A stored problem is worded by the phrases that these modules define.
__all__ = ["punishing", "scoring"]
