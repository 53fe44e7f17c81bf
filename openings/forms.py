"""What the pages and the API take."""

from io import BytesIO
from typing import Any, BinaryIO

import chess
from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.versions import version_field
from games.links import account_at
from games.notation import board_after
from games.pgn.limits import MB
from games.pgn.size_check import check_size
from games.record import Unreadable
from games.site_access import syncing_sites
from games.text import MAX_NAME
from openings.kept.edits import ACTIONS, edit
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


class PgnForm(forms.Form):
    file = forms.FileField(label=_("A PGN file"), required=False)
    pgn = forms.CharField(label=_("Or paste PGN"), required=False, widget=forms.Textarea({"rows": 2}))

    def clean_file(self) -> Any:
        if not (file := self.cleaned_data["file"]):
            return None
        if file.size > MOST_MEGABYTES * MB:
            raise forms.ValidationError(
                _("That file is over %(limit)d MB. Export fewer games."),
                params={"limit": MOST_MEGABYTES},
            )
        try:
            check_size(file.file, file.size, MOST_MEGABYTES * MB)
        except Unreadable as error:
            raise forms.ValidationError(str(error)) from None
        file.seek(0)
        return file

    def clean(self) -> None:
        if self.cleaned_data.get("file") and self.cleaned_data.get("pgn"):
            raise forms.ValidationError(_("Give a file or pasted games, not both."))

    @property
    def games(self) -> BinaryIO | None:
        file, text = self.cleaned_data["file"], self.cleaned_data["pgn"]
        return BytesIO(file.read() if file else text.encode(errors="replace")) if file or text else None


class OpponentForm(PgnForm):
    name = forms.CharField(label=_("Opponent's name"), required=False, max_length=MAX_NAME)
    site = forms.ChoiceField(
        label=_("Fetch their games from"),
        required=False,
        choices=lambda: [("", _("Nowhere: use my games and the PGN")), *syncing_sites()],
    )
    file = forms.FileField(label=_("Or give their games as a PGN file"), required=False)
    field_order = ["name", "site", "file", "pgn"]

    def clean(self) -> None:
        super().clean()
        has_pgn = self.cleaned_data.get("file") or self.cleaned_data.get("pgn")
        if self.cleaned_data.get("site") and has_pgn:
            raise forms.ValidationError(_("Fetch their games or give a PGN, not both."))
        if account := account_at(self.cleaned_data.get("name", "")):
            self.cleaned_data.update(site="" if has_pgn else account[0], name=account[1])


class EditForm(PositionForm, PgnForm):
    action = forms.ChoiceField(choices=[(action, action) for action in ACTIONS])
    version = version_field()

    def clean_moves(self) -> list[str]:
        if len(moves := super().clean_moves()) > PLIES:
            raise forms.ValidationError(
                _("Lines are kept as far as move %(move)d."), params={"move": PLIES // 2}
            )
        return moves

    def apply(self, player_id: int) -> str:
        given = self.cleaned_data
        return edit(player_id, self.white, given["action"], given["moves"], self.games, given["version"])
