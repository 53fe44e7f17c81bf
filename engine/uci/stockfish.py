"""One Stockfish process, spoken to in UCI.

python-chess's driver replays every line of every iteration on a board, which takes a third of a scan's
time. This one parses only the lines that a search ends on.
"""

import contextlib
import logging
import os
import select
import shutil
import signal
import subprocess
import time
from collections.abc import Iterable
from functools import cached_property
from typing import Self

import chess

from engine.uci.builds import fastest_installed
from engine.uci.protocol import EngineLine, check_playable, final_lines, position_command
from engine.uci.versions import Fit, fit_for
from translations import _

logger = logging.getLogger(__name__)

HASH_MB = 16
SLOWEST_NODES_PER_SECOND = 10_000
"""Far below any real machine, so that a busy one is never taken for a hung engine."""


class EngineError(RuntimeError):
    """Stockfish could not do its job. The message is one line for the player or the admin."""


class EngineMissing(EngineError):
    """There is no Stockfish to run."""


class EngineCrashed(EngineError):
    """Stockfish stopped, or said something that is not chess."""


class EngineHung(EngineError):
    """Stockfish stopped answering."""


def find_stockfish() -> str:
    """The path of the Stockfish to use. A wrong STOCKFISH_PATH is an error, not a reason to look on."""
    if chosen := os.environ.get("STOCKFISH_PATH"):
        if found := shutil.which(chosen):
            return found
        raise EngineMissing(
            _("STOCKFISH_PATH is {chosen}, which is not a program: point it at Stockfish.").format(
                chosen=chosen
            )
        )
    if found := fastest_installed():
        return found
    raise EngineMissing(
        _(
            "Stockfish is not installed: run `sudo apt install stockfish` or `brew install "
            "stockfish`, or set STOCKFISH_PATH."
        )
    )


class Stockfish:
    """A single-threaded engine limited by nodes, so that the same searches give the same answers.

    Stockfish quits when its input closes, so it does not outlive a parent that is killed.
    """

    hurried = False
    """Whether callers should skip the work that only makes a line read better, as when a class is waiting."""

    def __init__(self, path: str | None = None, *, patience: float = 30.0) -> None:
        self.path = path or find_stockfish()
        self.patience = patience
        """Seconds allowed for any answer, on top of what its nodes could take."""
        self.name = ""
        self.nodes = 0
        """Nodes searched so far, over all games."""
        self._process: subprocess.Popen[bytes] | None = None
        self._multipv = 1
        self._start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exc_info: object) -> None:
        self.close()

    @cached_property
    def fit(self) -> Fit:
        return fit_for(self.name)

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process else None

    def new_game(self) -> None:
        """Forget every earlier search, and replace the process if it has died."""
        if self._process and (status := self._process.poll()) is not None:
            logger.warning("Stockfish stopped unexpectedly while idle (status %d); starting another.", status)
            self.close()
        if self._process is None:
            self._start()
        self._ask("ucinewgame\nisready", until=b"readyok")

    def search(
        self, board: chess.Board, nodes: int, *, multipv: int = 1, searchmoves: Iterable[chess.Move] = ()
    ) -> tuple[EngineLine, ...]:
        """The best lines in a valid position, best first. With no legal move, one line of no moves."""
        commands = [position_command(board), f"go nodes {nodes}"]
        if moves := " ".join(move.uci() for move in searchmoves):
            commands[-1] += f" searchmoves {moves}"
        if multipv != self._multipv:
            commands.insert(0, f"setoption name MultiPV value {multipv}")
            self._multipv = multipv
        output = self._ask("\n".join(commands), until=b"bestmove", nodes=nodes)
        try:
            lines, searched = final_lines(output, multipv, self.fit.scale)
            check_playable(board, lines[0])
        except ValueError as error:
            self.close()
            raise EngineCrashed(_("Stockfish gave an answer that could not be read.")) from error
        self.nodes += searched
        return lines

    def close(self) -> None:
        """End the process and reap it. It holds nothing worth a polite exit."""
        process, self._process = self._process, None
        if process is None:
            return
        if process.returncode is None:
            # The whole group, because the path may be a script that wraps the engine.
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
        with process:
            process.wait()

    def _start(self) -> None:
        try:
            self._process = subprocess.Popen(
                [self.path],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                bufsize=0,
                process_group=0,
            )
        except OSError as error:
            raise EngineMissing(
                _("Stockfish at {path} cannot be run: {cause}.").format(path=self.path, cause=error.strerror)
            ) from error
        self._multipv = 1
        greeting = self._ask("uci", until=b"uciok")
        self.name = greeting.partition("id name ")[2].partition("\n")[0].strip()
        options = f"setoption name Threads value 1\nsetoption name Hash value {HASH_MB}"
        self._ask(f"{options}\nisready", until=b"readyok")

    def _ask(self, commands: str, *, until: bytes, nodes: int = 0) -> str:
        if self._process is None:
            raise EngineCrashed(_("Stockfish is not running."))
        try:
            return _exchange(self._process, commands, until, self.patience + nodes / SLOWEST_NODES_PER_SECOND)
        except BaseException:
            # Whatever interrupted the exchange, the rest of this answer must not be read as the next one.
            self.close()
            raise


def _exchange(process: subprocess.Popen[bytes], commands: str, until: bytes, seconds: float) -> str:
    """Send commands, and read up to the end of the line that holds `until`."""
    assert process.stdin and process.stdout
    deadline = time.monotonic() + seconds
    try:
        process.stdin.write(f"{commands}\n".encode())
    except OSError as error:
        raise EngineCrashed(_("Stockfish stopped unexpectedly.")) from error
    pipe = select.poll()
    pipe.register(process.stdout, select.POLLIN)
    output = b""
    while not (output.endswith(b"\n") and until in output[-4096:]):
        left = deadline - time.monotonic()
        if left <= 0 or not pipe.poll(left * 1000):
            raise EngineHung(
                _("Stockfish did not answer within {seconds:.0f} seconds.").format(seconds=seconds)
            )
        chunk = process.stdout.read(65536)
        if not chunk:
            raise EngineCrashed(_("Stockfish stopped unexpectedly."))
        output += chunk
    return output.decode(errors="replace")
