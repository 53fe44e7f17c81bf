import bz2
import gzip
import io
import lzma
import tarfile
import zipfile

import pytest
import zstandard

from games.pgn import limits, read_games
from games.pgn.unpacking import CHUNK
from games.record import GameRecord, Skipped, Unreadable
from tests.games.pgn.samples import THREE_GAMES, pgn, read

PLAIN = THREE_GAMES.encode()


class _Pipe(io.BytesIO):
    """Makes `zipfile` put each member's sizes after its data, as streaming zip programs do."""

    def seek(self, *_):
        raise OSError


def zipped(files, method=zipfile.ZIP_DEFLATED, *, streamed=False, zip64=False):
    target = _Pipe() if streamed else io.BytesIO()
    with zipfile.ZipFile(target, "w", method) as archive:
        for name, content in files.items():
            with archive.open(name, "w", force_zip64=zip64) as member:
                member.write(content)
    return target.getvalue()


def tarred(files):
    target = io.BytesIO()
    with tarfile.open(fileobj=target, mode="w") as archive:
        for name, content in files.items():
            header = tarfile.TarInfo(name)
            header.size = len(content)
            archive.addfile(header, io.BytesIO(content))
    return target.getvalue()


PACKERS = {
    "gz": gzip.compress,
    "bz2": lambda data: bz2.compress(data, 1),
    "xz": lambda data: lzma.compress(data, preset=0),
    "zst": zstandard.compress,
    "zip": lambda data: zipped({"games.pgn": data}),
    "tar": lambda data: tarred({"gämes.pgn": data}),
    "tar.gz": lambda data: gzip.compress(tarred({"games.pgn": data})),
}


@pytest.mark.parametrize("pack", PACKERS.values(), ids=PACKERS)
def test_an_archive_gives_the_games_inside(pack):
    assert read(pack(PLAIN)) == read(PLAIN)


@pytest.mark.parametrize("kind", ["gz", "bz2", "xz", "zst"])
def test_every_stream_of_a_joined_file_is_read(kind):
    assert read(PACKERS[kind](PLAIN[:100]) + PACKERS[kind](PLAIN[100:])) == read(PLAIN)


@pytest.mark.parametrize(
    "method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA]
)
@pytest.mark.parametrize("streamed", [False, True])
@pytest.mark.parametrize("zip64", [False, True])
def test_a_zip_gives_the_games_of_all_its_files_and_passes_over_the_others(method, streamed, zip64):
    files = {
        "README": b"Games from the club.",
        "empty/": b"",
        "a.pgn": PLAIN,
        "photo.png": b"\x89PNG" + bytes(100_000),
        "b.pgn.gz": gzip.compress(THREE_GAMES.encode("utf-16")),
    }
    assert read(zipped(files, method, streamed=streamed, zip64=zip64)) == read(PLAIN * 2)


@pytest.mark.parametrize("kind", [kind for kind in PACKERS if kind != "zip"])
def test_a_cut_archive_gives_the_games_before_the_cut_and_then_says_so(kind):
    pack = PACKERS[kind]
    whole = "".join(pgn(f"1. e4 {{{str(7**number)[:400]}}} e5", Round=number) for number in range(500, 1300))
    packed = pack(whole.encode())
    *games, notice = read(packed[: len(packed) * 2 // 3])
    assert len(games) > 100
    assert games == read(whole)[: len(games)]
    assert (notice.index, "damaged or cut short" in notice.reason) == (len(games), True)


def test_a_zip_whose_content_was_altered_says_so():
    files = {"a.pgn": pgn().encode(), "b.pgn": PLAIN}
    *_, notice = read(zipped(files, zipfile.ZIP_STORED).replace(b"Morphy", b"Murphy"))
    assert isinstance(notice, Skipped)
    assert "damaged" in notice.reason


def locked():
    archive = bytearray(zipped({"games.pgn": PLAIN}))
    archive[6] |= 1
    archive[archive.rindex(b"PK\x01\x02") + 8] |= 1
    return bytes(archive)


@pytest.mark.parametrize(
    ("archive", "cause"),
    [
        (gzip.compress(PLAIN)[:20], "damaged"),
        (gzip.compress(b""), "empty"),
        (zipped({}), "empty"),
        (locked(), "password"),
        (zipped({"[Content_Types].xml": b"<?xml?>", "word/document.xml": PLAIN}), "Word"),
        (zipped({"a.cbg": bytes(50), "a.cbh": b"\0\0\x2c\0\x2e\x01", "a.cbp": bytes(50)}), "ChessBase"),
        (gzip.compress(gzip.compress(gzip.compress(gzip.compress(gzip.compress(PLAIN))))), "nested"),
        (zstandard.compress(bytes(20 * limits.MB)), "empty"),
        (zipped({"games.pgn": PLAIN})[:-30], "cut short"),
        (zstandard.compress(b"a" * 9 * limits.MB), "no game in it"),
    ],
    ids=[
        "stub",
        "empty gz",
        "empty zip",
        "locked",
        "docx",
        "chessbase",
        "nested",
        "zeros",
        "cut zip",
        "one line",
    ],
)
def test_an_archive_without_games_is_refused_by_its_cause(archive, cause):
    with pytest.raises(Unreadable, match=cause):
        read(archive)


def test_the_limits_are_above_what_people_bring():
    assert limits.MAX_GAMES >= 200_000
    assert limits.MAX_UNPACKED_BYTES >= limits.MAX_FILE_BYTES >= 400 * limits.MB


@pytest.mark.parametrize(
    ("limit", "value", "source", "cause"),
    [
        ("MAX_FILE_BYTES", 100, PLAIN, "larger than"),
        ("MAX_UNPACKED_BYTES", 2000, zipped({"games.pgn": PLAIN * 10}), "unpacks to more"),
        ("MAX_UNPACKED_BYTES", 2000, gzip.compress(PLAIN * 10), "unpacks to more"),
        ("MAX_GAMES", 2, gzip.compress(PLAIN), "more than 2 games"),
        ("MAX_UNPACKED_BYTES", 25_000, zipped({"a": b"", "b": b"", "c": PLAIN}), "unpacks to more"),
    ],
    ids=["file", "zip", "gz", "games", "members"],
)
def test_a_file_past_a_limit_is_refused_before_any_game(monkeypatch, limit, value, source, cause):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(Unreadable, match=cause):
        next(read_games(io.BytesIO(source)))


def test_the_count_sees_a_tag_that_lies_across_two_chunks(monkeypatch):
    monkeypatch.setattr(limits, "MAX_GAMES", 1)
    first = pgn().encode()
    source = first.ljust(CHUNK - 3) + first
    with pytest.raises(Unreadable, match="more than 1 games"):
        next(read_games(io.BytesIO(source)))


def test_games_without_an_event_tag_count_towards_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "MAX_GAMES", 3)
    assert all(isinstance(game, GameRecord) for game in read(PLAIN))
    with pytest.raises(Unreadable, match="more than 3 games"):
        read(PLAIN + pgn(Event=None).encode())
