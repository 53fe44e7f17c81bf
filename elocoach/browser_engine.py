"""Serving the Stockfish that runs in the browser. It is fetched in the background when the site starts."""

import logging

from csp.decorators import csp_replace
from django.conf import settings
from django.http import FileResponse, Http404, HttpRequest, HttpResponseBase
from django.utils.safestring import mark_safe
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from elocoach.front_end import ENGINE_FILES, IMPORT_MAP, fetch_engine

logger = logging.getLogger(__name__)

WORKER_POLICY = {"script-src": ["'self'", "'wasm-unsafe-eval'"]}
"""A worker has the policy of its own script, so only it may compile WebAssembly."""


@require_safe
@cache_control(public=True, max_age=7 * 24 * 3600)
@csp_replace(WORKER_POLICY)  # type: ignore[arg-type]
def engine_file(request: HttpRequest, name: str) -> HttpResponseBase:
    if name not in ENGINE_FILES or not is_ready():
        raise Http404
    kind = "application/wasm" if name.endswith(".wasm") else "text/javascript"
    return FileResponse((settings.BROWSER_ENGINE / name).open("rb"), content_type=kind)


def is_ready() -> bool:
    return bool(settings.BROWSER_ENGINE and (settings.BROWSER_ENGINE / "integrity").exists())


def fetch_if_wanted() -> None:
    if settings.BROWSER_ENGINE:
        try:
            fetch_engine(settings.BROWSER_ENGINE)
        except OSError as error:
            logger.warning("%s Until the next start, the server's engine answers for the browser's.", error)


def front_end(request: HttpRequest) -> dict[str, object]:
    """The template context that says where the browser's engine is."""
    return {
        "import_map": mark_safe(IMPORT_MAP),
        "browser_engine": lambda: f"/engine/{ENGINE_FILES[0]}" if is_ready() else "",
    }
