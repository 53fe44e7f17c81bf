"""The wordings of phrases that nothing makes any more, and that stored reviews and exercises still hold."""

from engine.phrases import phrase, template
from translations import gettext_noop

_RETIRED = {
    "allowed_tactic.forcing": gettext_noop("{played} allowed a run of forcing moves, starting with {move}."),
    "bad_trade.costly": gettext_noop(
        "{played} went into an exchange on {where} that does not add up: {consequence}."
    ),
    "comparison.also_gives": gettext_noop("parts with a {piece} too but gets play for it after {line}"),
    "comparison.also_gives_for": gettext_noop("parts with a {piece} too but gets {back} for it"),
    "comparison.keeps": gettext_noop("With {better} the position would have been {standing}."),
    "comparison.resists": gettext_noop("{better} would have put up more resistance."),
    "comparison.small_loss": gettext_noop("after {line} {loss}, and {prospect}"),
    "comparison.stronger": gettext_noop("{better} was clearly stronger."),
    "comparison.trades_instead": gettext_noop("trades a {piece} off instead of losing one"),
    "comparison.which": gettext_noop("{better}, which {does},"),
    "comparison.wins_one_back": gettext_noop("parts with a {piece} too but wins one back after {line}"),
    "conversion.let_go": gettext_noop("let the win go"),
    "conversion.soon_after": gettext_noop("came soon after the win had slipped"),
    "hanging_piece.cut_off": gettext_noop("cut your {guard} off from guarding the {piece}"),
    "hanging_piece.hung": gettext_noop("{played} {how}: {cost}."),
    "hanging_piece.unguarded": gettext_noop("took your {own} away from guarding the {piece}"),
    "king_safety.checks": gettext_noop("{played} opened your king to a run of checks."),
    "missed_tactic.missed": gettext_noop("{played} missed {name}: {description}. {win}."),
    "mistake.found": gettext_noop("Your opponent found {reply}."),
    "mistake.other_way": gettext_noop("Your opponent played {reply} instead, which was strong too."),
    "mistake.unexplained": gettext_noop("{played} was a mistake: {aftermath}."),
    "purpose.other_taker": gettext_noop("captures with the {piece} instead"),
    "purpose.rules_out": gettext_noop("rules out the reply {reply}"),
    "purpose.wins_after": gettext_noop("{gain} after {line}"),
    "threat_response.after_move": gettext_noop("After {line} your opponent was threatening {aim}."),
    "threat_response.ignored": gettext_noop("{threat} {played} did not stop it: {aftermath}."),
    "threat_response.left_attacked": gettext_noop(
        "Your {piece} was attacked, and {played} left it so: {cost}."
    ),
    "threat_response.starts_a_line": gettext_noop("{move}, the start of a line that {gain}"),
    "threat_response.threatened": gettext_noop("Your opponent was threatening {aim}."),
    "threat_response.to_take": gettext_noop("to take your {piece}"),
    "threat_response.wins_at_once": gettext_noop("{move}, which {gain}"),
}
for _key, _text in _RETIRED.items():
    template(_key, _text)


@phrase("bad_trade.price")
def _price(**_pieces: tuple[int, ...]) -> str:
    """Nothing: the sentence before it has counted the material."""
    return ""
