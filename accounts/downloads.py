"""Responses that a browser saves as a file."""

from collections.abc import Iterable

from django.http import HttpResponse, StreamingHttpResponse


def attachment(content: str | bytes, content_type: str, name: str) -> HttpResponse:
    return HttpResponse(content, content_type=content_type, headers=_saved_as(name))


def pgn_download(text: str, stem: str) -> HttpResponse:
    return attachment(text, "application/x-chess-pgn; charset=utf-8", f"{stem}.pgn")


def csv_download(content: bytes, stem: str) -> HttpResponse:
    return attachment(content, "text/csv; charset=utf-8", f"{stem}.csv")


def zip_download(pieces: Iterable[bytes], stem: str) -> StreamingHttpResponse:
    return StreamingHttpResponse(pieces, content_type="application/zip", headers=_saved_as(f"{stem}.zip"))


def _saved_as(name: str) -> dict[str, str]:
    """The header that makes a reply a download. `name` is ours, never a user's text."""
    return {"Content-Disposition": f'attachment; filename="{name}"'}
