import pytest

from engine.uci import builds
from engine.uci.stockfish import find_stockfish
from engine.uci.versions import FITS, Fit, fit_for


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Stand-ins for builds of Stockfish, in folders that are on PATH in the order of their names."""
    monkeypatch.delenv("STOCKFISH_PATH", raising=False)
    monkeypatch.setenv("PATH", f"{tmp_path}/first:{tmp_path}/second")
    monkeypatch.setattr(builds, "USUAL_FOLDERS", ())

    def add(name, settings, ending="exit 0"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(f'#!/bin/sh\necho "Compilation settings       : 64bit {settings}"\n{ending}\n')
        path.chmod(0o755)
        return str(path)

    return add


def test_the_makers_build_is_preferred_to_a_plain_one_that_comes_first(install, monkeypatch):
    plain = install("first/stockfish", "SSE2")
    makers = install("second/stockfish-ubuntu-x86-64-avx2", "AVX2 SSE41 SSSE3 SSE2 POPCNT")
    assert find_stockfish() == makers
    monkeypatch.setenv("STOCKFISH_PATH", plain)
    assert find_stockfish() == plain


def test_a_build_for_a_newer_processor_is_passed_over(install):
    install("first/stockfish", "VNNI AVX512 BMI2 AVX2", ending="kill -ILL $$")
    plain = install("second/stockfish", "SSE2")
    assert find_stockfish() == plain


def test_of_equal_builds_the_first_on_path_is_used(install):
    first = install("first/stockfish", "SSE2")
    install("second/stockfish", "SSE2")
    assert find_stockfish() == first


def test_a_folder_on_path_that_cannot_be_read_is_passed_over(install, tmp_path, monkeypatch):
    # Permissions would not stop root, but a name that is too long does.
    monkeypatch.setenv("PATH", f"/{'x' * 300}:{tmp_path}/first")
    only = install("first/stockfish", "SSE2")
    assert find_stockfish() == only


@pytest.mark.parametrize(
    ("flags", "settings", "advised"),
    [("sse2 avx2 bmi2", "SSE2", True), ("sse2 avx2", "AVX2 SSE2", False), ("sse2 avx", "SSE2", False)],
)
def test_a_faster_build_is_advised_only_where_it_would_run(
    install, tmp_path, monkeypatch, flags, settings, advised
):
    (tmp_path / "cpuinfo").write_text(f"flags\t\t: {flags}\n")
    monkeypatch.setattr(builds, "PROCESSOR", tmp_path / "cpuinfo")
    advice = builds.faster_build_advice(install("first/stockfish", settings))
    assert ("stockfishchess.org/download" in advice) == advised


def test_the_real_engine_says_what_it_was_compiled_for():
    assert "64bit" in builds._settings(find_stockfish())


@pytest.mark.parametrize(
    ("name", "fit"),
    [
        ("Stockfish 14.1", Fit(1.0)),
        ("Stockfish 15", Fit(1.0)),
        ("Stockfish 15.1", FITS[15.1]),
        ("Stockfish 16.1", Fit(FITS[15.1].scale)),
        ("Stockfish 17.1", FITS[17.1]),
        ("Stockfish 18", Fit(FITS[17.1].scale)),
        ("Stockfish dev-20260110-d678f839", Fit(FITS[17.1].scale)),
    ],
)
def test_a_version_that_was_not_measured_gets_the_scale_before_it_and_the_whole_budget(name, fit):
    assert fit_for(name) == fit
