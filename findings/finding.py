"""A finding, as `findings/finding.html` shows it. It is made from stored facts on each visit."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.models import Game
from games.notation import Step


@dataclass(frozen=True)
class Badge:
    text: str
    tone: str = ""
    """The badge's class in the stylesheet, such as "good" or "bad"."""


@dataclass(frozen=True)
class Position:
    """A position that shows a finding."""

    fen: str
    white: bool
    """Whether the player has White."""
    arrows: str = ""
    """The arrows, in the form that the board's `arrows` attribute takes."""
    caption: str = ""
    game: Game | None = None
    ply: int | None = None
    """The move to open the game at. With none, the game's page chooses."""
    is_puzzle: bool = False
    """Whether the arrows and caption are hidden from a player who has asked to think first."""
    notes: Sequence[str] = ()
    """Further sentences, for a page that has room for them."""
    last: str = ""
    """The move that led to it."""
    line: Sequence[Step] = ()
    """Moves from here to step through."""

    @property
    def url(self) -> str:
        if self.game is None:
            return ""
        return self.game.get_absolute_url() + (f"?ply={self.ply - 1}" if self.ply else "")


@dataclass(frozen=True)
class Practice:
    """What to practise: either a topic to start on, or the page of one exercise."""

    label: str
    topic: str = ""
    """A habit's key."""
    url: str = ""
    today: bool = False
    """Whether the topic is the focus, so that the whole day's practice opens."""


@dataclass(frozen=True)
class Link:
    label: str
    url: str


@dataclass(frozen=True)
class Finding:
    kind: str
    """The name of the module that makes it, and of the template in `findings/` that words its evidence."""
    key: str
    """The finding's name among those of its kind."""
    title: str
    evidence: object
    """The kind's own figures."""
    positions: Sequence[Position] = ()
    """The most telling first."""
    practice: Practice | None = None
    badges: Sequence[Badge] = ()
    advice: str = ""
    advice_label: str = ""
    more: Link | None = None
    """The page behind it."""

    @property
    def evidence_template(self) -> str:
        return f"findings/{self.kind}.html"
