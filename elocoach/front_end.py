"""Fetching the browser's libraries from npm, as package-lock.json pins them. It needs no Node.

The wheel's build runs this file before anything is installed, so it uses only certifi and the
standard library.
`python -P elocoach/front_end.py` fetches the libraries; with a folder, the browser's Stockfish too.
"""

import base64
import hashlib
import json
import os
import shutil
import ssl
import sys
import tarfile
import tempfile
from fnmatch import fnmatch
from pathlib import Path
from urllib.request import urlopen

import certifi

_PACKAGE = Path(__file__).resolve().parent
HOME = _PACKAGE if (_PACKAGE / "package-lock.json").exists() else _PACKAGE.parent
"""A wheel carries the lock file and the static files inside the package."""

LIBRARIES = {
    "@lichess-org/chessground": ("LICENSE", "dist/chessground.min.js", "assets/*.css"),
    "chessops": ("LICENSE*", "dist/esm/*.js"),
    "@badrap/result": ("LICENSE", "dist/mjs/index.mjs"),
}
ENGINE_FILES = ("stockfish-19-lite-single.js", "stockfish-19-lite-single.wasm")

IMPORT_MAP = json.dumps(
    {
        "imports": {
            "@lichess-org/chessground": "/static/npm/chessground/chessground.min.js",
            "@badrap/result": "/static/npm/result/index.mjs",
            **{
                f"chessops/{name}": f"/static/npm/chessops/{name}.js"
                for name in ("chess", "fen", "pgn", "san", "util")
            },
        }
    }
)
"""The only inline script on any page. The content security policy names it by its hash."""


class NotFetched(OSError):
    """The message is one line for the operator."""


def fetch_libraries() -> None:
    for name, patterns in LIBRARIES.items():
        _fetch(name, patterns, HOME / "static" / "npm" / name.rpartition("/")[2])


def fetch_engine(folder: Path) -> None:
    """The package is 160 MB, of which we keep 2, so nothing should wait for this."""
    _fetch("stockfish", ("Copying.txt", *(f"*/{name}" for name in ENGINE_FILES)), folder)


def import_map_hash() -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(IMPORT_MAP.encode()).digest()).decode()}'"


def trusted_roots() -> ssl.SSLContext:
    """The system's root certificates and certifi's. On macOS, python.org's Python sees none of its own."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


def _fetch(name: str, patterns: tuple[str, ...], folder: Path) -> None:
    """Does nothing if the folder holds the pinned version already."""
    pin = json.loads((HOME / "package-lock.json").read_bytes())["packages"][f"node_modules/{name}"]
    stamp = folder / "integrity"
    if stamp.exists() and stamp.read_text() == pin["integrity"]:
        return
    registry = (os.environ.get("NPM_CONFIG_REGISTRY") or "https://registry.npmjs.org").rstrip("/")
    address = f"{registry}/{name}/-/{name.rpartition('/')[2]}-{pin['version']}.tgz"
    with tempfile.TemporaryFile() as download:
        try:
            with urlopen(address, timeout=60, context=trusted_roots()) as reply:
                shutil.copyfileobj(reply, download)
        except OSError as error:
            raise NotFetched(f"{name} could not be fetched from {registry}: {error}") from error
        download.seek(0)
        found = base64.b64encode(hashlib.file_digest(download, "sha512").digest()).decode()
        if f"sha512-{found}" != pin["integrity"]:
            raise NotFetched(f"{name} from {registry} is not the version that package-lock.json pins.")
        download.seek(0)
        folder.mkdir(parents=True, exist_ok=True)
        with tarfile.open(fileobj=download, mode="r|gz") as archive:
            for member in archive:
                path = member.name.partition("/")[2]
                if any(fnmatch(path, one) for one in patterns) and (file := archive.extractfile(member)):
                    (folder / Path(path).name).write_bytes(file.read())
    stamp.write_text(pin["integrity"])


if __name__ == "__main__":
    try:
        fetch_libraries()
        for engine_folder in sys.argv[1:]:
            fetch_engine(Path(engine_folder))
    except NotFetched as failure:
        sys.exit(str(failure))
