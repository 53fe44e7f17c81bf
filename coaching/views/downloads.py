"""Responses that a browser saves as a file."""

from django.http import HttpResponse


def attachment(content: str | bytes, content_type: str, name: str) -> HttpResponse:
    """`name` is ours, never a user's text."""
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return HttpResponse(content, content_type=content_type, headers=headers)


def pgn_download(text: str, stem: str) -> HttpResponse:
    return attachment(text, "application/x-chess-pgn; charset=utf-8", f"{stem}.pgn")
