"""Why a game was skipped: a key with its facts, which is put into words when it is shown."""

from dataclasses import dataclass, field

from translations import _, gettext_noop

# Skipped games are stored with these keys, so a key and its fields stay once they are released.
SENTENCES = {
    "not_theirs": gettext_noop(
        "It is not clear that you played in it: your name must be on exactly one side."
    ),
    "variant": gettext_noop("The game is {variant}, a variant; only standard chess is read."),
    "unreadable_fen": gettext_noop("The set-up position (FEN) cannot be read."),
    "impossible_fen": gettext_noop("The set-up position (FEN) could not arise in a game of chess."),
    "oversized": gettext_noop("The game's text is longer than {limit} MB."),
    "two_results": gettext_noop("The Result tag says {tag}, but the moves end with {marker}."),
    "cut_off": gettext_noop("The file ends in the middle of this game."),
    "damaged": gettext_noop("The archive is damaged or cut short here; any later games are missing."),
    "unreadable_reply": gettext_noop("{site} sent this game in a form that could not be read."),
    "no_moves": gettext_noop("{site} sent this game without its moves."),
    "bad_move": gettext_noop("Move {number} {move} {why}."),
    "not_a_move": gettext_noop("is not a chess move"),
    "illegal": gettext_noop("is illegal"),
    "ambiguous": gettext_noop("is ambiguous: the pieces on {others} and {last} can each play it"),
    "no_promotion": gettext_noop("does not say what the pawn becomes"),
    "foreign_letter": gettext_noop("has a piece letter from another language than the rest of the game"),
    "null_move": gettext_noop("is a null move, which no real game has"),
    "pass_in_check": gettext_noop("passes while in check"),
    "past_the_limit": gettext_noop("makes its line longer than {limit:,} moves"),
    "broken_text": gettext_noop("{fault}, so the game cannot be read beyond move {number}."),
    "open_variation": gettext_noop("A variation is never closed"),
    "open_comment": gettext_noop("A comment is never closed"),
    "too_deep": gettext_noop("Variations are nested more than {limit} deep"),
    "king_to_centre": gettext_noop(
        "The closing {moves} is illegal and was left out: on an electronic board, the kings are put in the "
        "centre to show the result."
    ),
    "too_long": gettext_noop("The game is longer than {limit:,} moves"),
}


@dataclass(frozen=True)
class Cause:
    key: str
    facts: "dict[str, str | int | Cause]" = field(default_factory=dict, hash=False)

    def __str__(self) -> str:
        return _(SENTENCES[self.key]).format_map(self.facts)


class Reason(str):
    """A cause in words. It passes through the reader as text, and `Skipped` keeps its facts."""

    cause: Cause


def reason(key: str, **facts: str | int) -> Reason:
    cause = Cause(key, {name: getattr(fact, "cause", fact) for name, fact in facts.items()})
    words = Reason(cause)
    words.cause = cause
    return words
