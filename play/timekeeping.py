"""Watching the clocks. The web processes do it, since time should stop exactly when no move can be sent."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from django.db import DatabaseError, InterfaceError, close_old_connections
from django.http import Http404
from django.utils import timezone

from play.changing import settle
from play.clocks import OUTAGE
from play.models import LiveGame

logger = logging.getLogger(__name__)

TICK_SECONDS = 1


async def keep_time() -> None:
    thread = ThreadPoolExecutor(1)
    while True:
        await asyncio.get_running_loop().run_in_executor(thread, _tick_safely)
        await asyncio.sleep(TICK_SECONDS)


def tick() -> None:
    """Let flags fall, and note on each timed game that the site is running."""
    timed = LiveGame.objects.under_way().filter(base__gt=0)
    if not (games := list(timed)):
        return
    for game in games:
        with suppress(Http404):
            settle(game)
    now = timezone.now()
    # An outage that began meanwhile is left for the next tick to give back.
    timed.exclude(witnessed__lte=now - OUTAGE).update(witnessed=now)


def _tick_safely() -> None:
    try:
        close_old_connections()
        tick()
    except (DatabaseError, InterfaceError) as error:
        logger.warning("The clocks cannot be watched (%s); trying again.", error)
    except Exception:
        logger.exception("The clocks could not be watched.")
