"""The shipped piece values, made ready for their page."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from charts.intervals import Interval, IntervalPlot, interval_plot
from engine.pieces.rules import Rule, rules_at
from engine.pieces.table import KAUFMAN, NAMES, Estimate, PieceValues, Stratum, shipped_values
from translations.terms import term

MOST_RULES = 6
LEAST_PAWN_ELO = 15
"""The least worth of a pawn by which other values are divided. Below it the quotients mean nothing."""


@dataclass(frozen=True)
class Section:
    title: str
    note: str
    strata: list[Stratum]
    unplotted: list[Stratum]
    plots: dict[str, IntervalPlot | None]
    """Each piece's plot."""


@dataclass(frozen=True)
class Method:
    name: str
    cells: list[float | None]
    """The values of the knight, the bishop, the rook and the queen."""


@dataclass(frozen=True)
class PiecePage:
    values: PieceValues
    own: Stratum
    tiles: list[tuple[str, Estimate | None, float]]
    """Each piece, its value at the player's level, and its textbook value."""
    sections: list[Section]
    methods: list[Method]
    band: str = ""
    rules: list[Rule] = field(default_factory=list)


def piece_page(rating: int | None) -> PiecePage:
    values = shipped_values()
    own = values.at_rating(rating)
    headings = {
        "rating": (_("By rating"), _("The mean of the two players' ratings, on whichever site they played.")),
        "phase": (_("By phase of the game"), _("All ratings together.")),
        "piece_count": (_("By how much is left on the board"), _("Kings and pawns count too.")),
    }
    sections = [_section(*heading, values.strata[key], own) for key, heading in headings.items()]
    tiles = [(name, own.values[name], KAUFMAN[name]) for name in NAMES[1:]]
    trades = values.trades_at(rating)
    band, rules = trades.label if trades else own.label, rules_at(trades)[:MOST_RULES]
    return PiecePage(values, own, tiles, sections, _methods(values), band, rules)


def _section(title: str, note: str, strata: list[Stratum], own: Stratum) -> Section:
    plotted = [stratum for stratum in strata if (stratum.pawn_elo or 0) >= LEAST_PAWN_ELO]
    plots = {name: _plot(plotted, name, own) for name in NAMES[1:]}
    return Section(title, note, strata, [stratum for stratum in strata if stratum not in plotted], plots)


def _plot(strata: list[Stratum], piece: str, own: Stratum) -> IntervalPlot | None:
    rows = [
        Interval(
            term(stratum.label), f"{found.value:.1f}", found.value, found.low, found.high, stratum is own
        )
        for stratum in strata
        if (found := stratum.values[piece])
    ]
    return interval_plot(rows, KAUFMAN[piece], KAUFMAN[piece])


def _methods(values: PieceValues) -> list[Method]:
    labels = {
        "engine_score": _("Engine-score tree"),
        "game_result": _("Result tree"),
    }
    fitted = [values.overall.values[name] for name in NAMES[1:]]
    return [
        Method(_("All games"), [found.value if found else None for found in fitted]),
        Method(_("Textbook (Kaufman)"), [KAUFMAN[name] for name in NAMES[1:]]),
        *(
            Method(labels[key], [tree.importances.get(name) for name in NAMES[1:]])
            for key, tree in values.trees.items()
        ),
    ]
