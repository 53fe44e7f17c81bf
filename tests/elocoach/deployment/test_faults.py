"""Whatever goes wrong in mid-review, each loss gets one review and the cards come out the same."""

import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import chess
import psutil
import pytest
import redis
import requests
from celery import Celery

from jobs import broker
from tests import short_games
from tests.elocoach.deployment.stacks import OWN_SERVICES, is_gone
from tests.elocoach.deployment.visitor import Visitor
from tests.live import LiveSite
from tests.servers import wait_for

GAMES = short_games.archive().encode()
REVIEW_WORKERS = 2


@pytest.fixture(scope="module")
def undisturbed(stack):
    player = Visitor(stack)
    player.upload(GAMES)
    cards, reviews = player.outcome()
    assert (cards["window"]["reviewed_losses"], cards["window"]["cards"][0]["elo"], len(reviews)) == (
        7,
        75,
        10,
    )
    return cards, reviews


def idle_engines(stack):
    """None while earlier work could still meet a paused engine, or a worker has no engine to pause."""
    if stack.query("SELECT id FROM jobs_job WHERE queue = 'reviews' OR kind = 'import'"):
        return None
    if len(engines := stack.engines()) == REVIEW_WORKERS:
        return engines
    # A worker starts its engine when it first needs one.
    Visitor(stack).upload(GAMES)
    return None


@pytest.fixture
def frozen(stack, undisturbed):
    """A player with reviews under way. The engines are paused, so that no fault comes too late."""
    engines, player = wait_for(lambda: idle_engines(stack), 240, "an engine in each worker"), Visitor(stack)
    for engine in engines:
        engine.suspend()
    player.upload(GAMES)
    wait_for(lambda: player.jobs("kind = 'review' AND state = 'running'"), what="a review")
    return player, engines


def thaw(engines):
    for engine in engines:
        with suppress(psutil.NoSuchProcess):
            engine.resume()


def test_kill_9_on_a_worker(frozen, undisturbed):
    player, engines = frozen
    for engine in engines:
        engine.parent().kill()
    thaw(engines)
    assert player.outcome() == undisturbed
    wait_for(lambda: all(map(is_gone, engines)), what="no strays")


def test_killing_stockfish(stack, frozen, undisturbed):
    player, engines = frozen
    for engine in engines:
        engine.kill()
    assert player.outcome() == undisturbed
    assert "Stockfish stopped unexpectedly" in stack.log()


def test_one_file_uploaded_twice_at_once(stack, undisturbed):
    player = Visitor(stack)
    with ThreadPoolExecutor() as pool:
        list(pool.map(Visitor.upload, [player, Visitor(stack, player.name)], [GAMES] * 2))
    assert player.outcome() == undisturbed
    assert sum(source["duplicates"] for source in player.get("imports/")["results"]) == 10


def test_ctrl_c(embedded, frozen, undisturbed):
    player, _ = frozen
    assert embedded.interrupt() == []
    assert player.jobs()
    embedded.start()
    assert player.outcome() == undisturbed


def test_emptying_and_restarting_redis(composed, frozen, undisturbed):
    player, engines = frozen
    redis.from_url(composed.redis.url).flushall()
    composed.redis.stop()
    thaw(engines)
    assert player.get("me/")["username"] == player.name
    composed.redis.start()
    assert player.outcome() == undisturbed


def test_restarting_postgres(composed, frozen, undisturbed):
    player, engines = frozen
    composed.postgres.stop()
    thaw(engines)
    wait_for(lambda: not composed.is_healthy("web"))
    composed.postgres.start()
    assert player.outcome() == undisturbed


def test_tasks_delivered_many_times(composed, frozen, undisturbed):
    player, engines = frozen
    with Celery(broker=composed.redis.url, set_as_current=False) as sender:
        for queue in ("reviews", "imports") * 20:
            sender.send_task("jobs.tasks.work", [queue], queue=queue, task_id="the-same-one")
    thaw(engines)
    assert player.outcome() == undisturbed


def test_each_service_is_healthy_until_it_stops(composed):
    for name in OWN_SERVICES:
        wait_for(lambda name=name: composed.is_healthy(name), what=name)
    composed.processes["models"].terminate()
    composed.processes.pop("models").wait()
    assert not composed.is_healthy("models")


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
def test_nothing_outlives_the_supervisor_not_even_a_hung_engine(tmp_path, how):
    engine = tmp_path / "hung-engine"
    engine.write_text(f"#!/bin/sh\ntrap '' HUP TERM\ntouch {tmp_path}/hung\nexec sleep 600\n")
    engine.chmod(0o700)
    with LiveSite(tmp_path, workers=1, STOCKFISH_PATH=str(engine), ELOCOACH_DEMO="on") as site:
        question = {"fen": chess.STARTING_FEN, "moves": ["e2e4"]}
        requests.post(f"{site.url}/api/v1/trials/", json=question).raise_for_status()
        wait_for((tmp_path / "hung").exists, what="an engine")
        family = psutil.Process(site.process.pid).children(recursive=True)
        site.process.send_signal(how)
        wait_for(lambda: all(map(is_gone, family)), 30, "every process to end")


def test_nudges_do_not_pile_up_while_no_worker_takes_them(composed, settings, monkeypatch):
    settings.REDIS_URL = composed.redis.url
    monkeypatch.setattr(broker, "app", Celery(broker=composed.redis.url, set_as_current=False))
    for _ in range(5):
        broker.nudge("unattended", 10)
    assert redis.from_url(composed.redis.url).llen("unattended") == broker.MOST_NUDGES


def test_sqlites_file_gives_an_uploads_space_back(embedded):
    player, file = Visitor(embedded), embedded.folder / "elocoach.sqlite3"
    player.upload(b"%PDF-1.4" + bytes(30 * 2**20))
    wait_for(lambda: embedded.query("SELECT COUNT(*) FROM games_uploadchunk") == [(0,)], what="its deletion")
    wait_for(
        lambda: embedded.query("PRAGMA wal_checkpoint") and file.stat().st_size < 20 * 2**20, 20, "the space"
    )
