"""The builds of Stockfish that are installed, and which of them is fastest on this processor."""

import os
import re
import shutil
import subprocess
from functools import cache
from pathlib import Path

USUAL_FOLDERS = ("/usr/local/bin", "/usr/games", "/opt/homebrew/bin", "/home/linuxbrew/.linuxbrew/bin")
NAMES = ("stockfish", "stockfish-*x86-64*")
"""A package's name for the program, and those of the makers' downloads."""
INSTRUCTIONS = ("SSE41", "NEON", "AVX2", "BMI2", "AVX512", "VNNI")
"""What a build may be compiled for, from the smallest gain in speed to the largest."""
PROCESSOR = Path("/proc/cpuinfo")
PROBE_SECONDS = 30


def fastest_installed() -> str | None:
    paths = _installed()
    return max(paths, key=_speed) if len(paths) > 1 else next(iter(paths), None)


def faster_build_advice(path: str) -> str:
    """How to get a faster build, if this processor has AVX2 and the build at `path` does not use it."""
    has_avx2 = PROCESSOR.exists() and "avx2" in PROCESSOR.read_text().split()
    settings = _settings(path) if has_avx2 else None
    if not settings or "AVX2" in settings:
        return ""
    return (
        f"{path} does not use this processor's AVX2, so reviews are slower than they could be. Get the AVX2 "
        "build from https://stockfishchess.org/download/, save it as /usr/local/bin/stockfish, and restart."
    )


def _installed() -> list[str]:
    """Each program once, those on PATH first."""
    folders = filter(Path.is_absolute, map(Path, (*os.get_exec_path(), *USUAL_FOLDERS)))
    files = (file for folder in folders for file in _named_in(folder))
    programs: dict[Path, str] = {}
    for file in filter(shutil.which, files):
        programs.setdefault(file.resolve(), str(file))
    return list(programs.values())


def _named_in(folder: Path) -> list[Path]:
    try:
        return [file for name in NAMES for file in sorted(folder.glob(name))]
    except OSError:  # After `su`, PATH may still name root's own folders.
        return []


def _speed(path: str) -> int:
    if (settings := _settings(path)) is None:
        return -1
    return max((rank for rank, name in enumerate(INSTRUCTIONS, 1) if name in settings), default=0)


@cache
def _settings(path: str) -> list[str] | None:
    """What a build says it was compiled for. None if it cannot search here, as one for a newer processor."""
    try:
        output = subprocess.run(
            [path],
            input="compiler\nbench 1 1 1\nquit\n",
            capture_output=True,
            errors="replace",
            timeout=PROBE_SECONDS,
            check=True,
        ).stdout
    except (OSError, subprocess.SubprocessError):
        return None
    said = re.search(r"Compilation settings.*?:(.*)", output)
    return said[1].split() if said else []
