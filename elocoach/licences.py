"""The page of licences, and the source of the site as it is running."""

import io
import zipfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from django.conf import settings
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_safe

from elocoach.front_end import HOME

ROOT = Path(__file__).resolve().parents[1]
PACKAGES = (
    *("accounts", "charts", "coaching", "elocoach", "engine", "findings", "games", "jobs", "openings"),
    *("play", "practice", "push", "ratings", "schemas", "teaching", "translations"),
)
CHECKOUT_ONLY = (
    *("static", "templates", "scripts", "docs", "run", "manage.py", "hatch_build.py", "pyproject.toml"),
    *("requirements.txt", "requirements-torch.txt", "package.json", "package-lock.json"),
    *("Dockerfile", "docker-compose.yml", "LICENSE", "README.md"),
)
"""Named one by one, because a checkout also holds the site's data and its secrets."""


@require_safe
def licences(request: HttpRequest) -> HttpResponse:
    npm, engine = HOME / "static" / "npm", settings.BROWSER_ENGINE
    libraries = [
        ("chessground", "https://github.com/lichess-org/chessground", npm / "chessground" / "LICENSE"),
        ("chessops", "https://github.com/niklasf/chessops", npm / "chessops" / "LICENSE.txt"),
        ("@badrap/result", "https://github.com/badrap/result", npm / "result" / "LICENSE"),
        ("Stockfish.js", "https://github.com/nmrugg/stockfish.js", engine and engine / "Copying.txt"),
    ]
    context = {
        "source_url": settings.SOURCE_URL,
        "licence": (HOME / "LICENSE").read_text("utf-8"),
        "libraries": [
            (name, source, file.read_text("utf-8"))
            for name, source, file in libraries
            if file and file.exists()
        ],
    }
    return render(request, "licences.html", context)


@require_safe
def source(request: HttpRequest) -> HttpResponseBase:
    return FileResponse(io.BytesIO(_source_zip()), as_attachment=True, filename="elocoach-source.zip")


@cache
def _source_zip() -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for file in _source_files():
            archive.write(file, "elocoach" / file.relative_to(ROOT))
    return packed.getvalue()


def _source_files() -> Iterator[Path]:
    for name in (*PACKAGES, *(CHECKOUT_ONLY if HOME == ROOT else ())):
        for file in (ROOT / name, *sorted((ROOT / name).rglob("*"))):
            hidden = any(part.startswith((".", "__pycache__")) for part in file.relative_to(ROOT).parts)
            if file.is_file() and not (hidden or file.resolve().is_relative_to(settings.DATA_FOLDER)):
                yield file
