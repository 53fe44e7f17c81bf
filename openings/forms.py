"""What the pages and the API take."""

from functools import cached_property
from typing import Any

import chess
from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.versions import version_field
from games.links import account_at
from games.notation import board_after
from games.pgn.limits import MB, READ_AT_ONCE
from games.pgn.size_check import check_size
from games.record import Unreadable
from games.site_access import syncing_sites
from games.text import MAX_NAME
from openings.kept.edits import ACTIONS, edit
from openings.models import OpponentGames
from openings.opponents.fetching import hold_file, request_games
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
    file_size = 0
    """Unpacked."""

    def clean_file(self) -> Any:
        if not (file := self.cleaned_data["file"]):
            return None
        if file.size > MOST_MEGABYTES * MB:
            raise forms.ValidationError(
                _("That file is over %(limit)d MB. Export fewer games."),
                params={"limit": MOST_MEGABYTES},
            )
        try:
            self.file_size = check_size(file.file, file.size, MOST_MEGABYTES * MB)
        except Unreadable as error:
            raise forms.ValidationError(str(error)) from None
        file.seek(0)
        return file

    def clean(self) -> None:
        if self.cleaned_data.get("file") and self.cleaned_data.get("pgn"):
            raise forms.ValidationError(_("Give a file or pasted games, not both."))

    @cached_property
    def games(self) -> bytes:
        file, text = self.cleaned_data["file"], self.cleaned_data["pgn"]
        return bytes(file.read() if file else text.encode(errors="replace"))

    @property
    def is_large(self) -> bool:
        return max(self.file_size, len(self.cleaned_data["pgn"])) > READ_AT_ONCE


class OpponentForm(PgnForm):
    name = forms.CharField(label=_("Opponent's name"), required=False, max_length=MAX_NAME)
    site = forms.ChoiceField(
        label=_("Fetch their games from"),
        required=False,
        choices=lambda: [("", _("Nowhere: use my games and the PGN")), *syncing_sites()],
    )
    file = forms.FileField(label=_("Or give their games as a PGN file"), required=False)
    contact = forms.CharField(
        label=_("Your own email address or Chess.com username"),
        help_text=_("Chess.com wants to know who is asking. It is sent only to the site that you choose."),
        required=False,
        max_length=200,
    )
    field_order = ["name", "site", "contact", "file", "pgn"]

    def clean(self) -> None:
        super().clean()
        has_pgn = self.cleaned_data.get("file") or self.cleaned_data.get("pgn")
        if self.cleaned_data.get("site") and has_pgn:
            raise forms.ValidationError(_("Fetch their games or give a PGN, not both."))
        if account := account_at(self.cleaned_data.get("name", "")):
            self.cleaned_data.update(site="" if has_pgn else account[0], name=account[1])

    def hold(self, asker_id: int) -> OpponentGames | None:
        """The games that a job has to get, if there are any: a site's, or a large file's."""
        given = self.cleaned_data
        if given["site"]:
            return request_games(asker_id, given["site"], given["name"], given.get("contact", ""))
        return hold_file(asker_id, self.games) if self.is_large else None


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
