"""What the pages and the API take."""

from io import BytesIO
from typing import Any, BinaryIO

import chess
from django import forms
from django.utils.translation import gettext_lazy as _

from games.notation import board_after
from games.text import MAX_NAME
from openings.position_keys import PLIES

MOST_MEGABYTES = 10


class PositionForm(forms.Form):
    colour = forms.ChoiceField(choices=[("white", "white"), ("black", "black")], required=False)
    moves = forms.CharField(required=False, max_length=6 * PLIES)

    def clean_moves(self) -> list[str]:
        try:
            board = board_after(chess.STARTING_FEN, self.cleaned_data["moves"].replace(",", " ").split())
        except ValueError as error:
            raise forms.ValidationError(str(error)) from error
        return [move.uci() for move in board.move_stack]

    @property
    def white(self) -> bool:
        return bool(self.cleaned_data.get("colour") != "black")


class OpponentForm(forms.Form):
    name = forms.CharField(label=_("Opponent's name"), required=False, max_length=MAX_NAME)
    file = forms.FileField(label=_("Their games, as a PGN file"), required=False)
    pgn = forms.CharField(label=_("Or paste PGN"), required=False, widget=forms.Textarea({"rows": 2}))

    def clean_file(self) -> Any:
        file = self.cleaned_data["file"]
        if file and file.size > MOST_MEGABYTES * 2**20:
            raise forms.ValidationError(
                _("That file is over %(limit)d MB. Export their recent games only."),
                params={"limit": MOST_MEGABYTES},
            )
        return file

    def clean(self) -> None:
        if self.cleaned_data.get("file") and self.cleaned_data.get("pgn"):
            raise forms.ValidationError(_("Give a file or pasted games, not both."))

    @property
    def games(self) -> BinaryIO | None:
        file, text = self.cleaned_data["file"], self.cleaned_data["pgn"]
        return BytesIO(file.read() if file else text.encode(errors="replace")) if file or text else None
