import dataclasses
import gzip

import numpy as np
import pytest
from click.testing import CliRunner

from coaching.forecasts.game_decisions import decisions_of, person
from elocoach.cli import dumps, elocoach
from engine.moves.decisions import identity
from engine.moves.model import read_weights
from engine.moves.training import corpus as corpora
from engine.moves.training.corpus import Corpus, Split, gather
from engine.moves.training.panels import Panel
from games.pgn import limits, write_game
from tests.engine.moves.games import DEMO, demo_games

torch = pytest.importorskip("torch")
from engine.moves.training import policy  # noqa: E402


def strangers(count=60):
    """Short games, each between two new players."""
    return [
        dataclasses.replace(game, white=f"w{at}", black=f"b{at}", moves=game.moves[:24], clocks=(), evals=())
        for at, game in enumerate(demo_games()[:count])
    ]


def corpus_of(folder, games, held_out=()):
    folder.mkdir(exist_ok=True)
    (folder / "source").touch()
    gather(folder, [folder / "source"], lambda _: map(decisions_of, games))
    return Corpus(folder, held_out)


def test_reading_that_was_stopped_goes_on_without_losing_or_doubling_a_game(tmp_path, monkeypatch):
    monkeypatch.setattr(corpora, "GAMES_PER_SAVE", 7)

    def cut_short():
        yield from strangers()[:17]
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        corpus_of(tmp_path / "stopped", cut_short())
    resumed, whole = (corpus_of(tmp_path / name, strangers()) for name in ("stopped", "whole"))
    assert resumed.rows.tobytes() == whole.rows.tobytes()


def test_training_that_was_stopped_ends_with_the_same_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(policy, "STEPS_PER_SAVE", 2)
    corpus, schedule = corpus_of(tmp_path, strangers()), policy.Schedule(steps=3, batch=16)

    def stop(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        policy.train_networks(corpus, tmp_path / "stopped", schedule, stop)
    said = []
    resumed = policy.train_networks(corpus, tmp_path / "stopped", schedule, said.append).policy.state_dict()
    whole = policy.train_networks(corpus, tmp_path / "whole", schedule, print).policy.state_dict()
    assert len(said) == 1
    assert all(torch.equal(resumed[name], whole[name]) for name in whole)


def test_no_held_out_player_reaches_a_training_batch(tmp_path):
    corpus = corpus_of(tmp_path, strangers(), held_out=["w0", "w1", "w2"])
    batches = policy._batches(corpus, 64, 0)
    seen = {player for _ in range(60) for player in next(batches)["player"].tolist()}
    assert seen == set(corpus.players[corpus.splits == Split.TRAIN].tolist())
    assert identity("w0") not in seen


def test_a_game_that_two_collections_hold_is_drawn_once(tmp_path):
    corpus = corpus_of(tmp_path, strangers(1) * 2, held_out=["w0", "b0"])
    assert sorted(Panel(Split.TEST, 100, 100).draw(corpus)["ply"]) == list(range(11, 25))


def test_two_spellings_of_a_master_are_one_player():
    assert person("Carlsen,M") == person("Carlsen, Magnus") != person("Carlsen, Henrik")


def test_a_dump_is_read_past_the_limit_on_uploads(tmp_path, monkeypatch):
    expected = [game.moves for game in demo_games()]
    monkeypatch.setattr(limits, "MAX_GAMES", len(expected) - 1)
    text = gzip.decompress(DEMO.read_bytes())
    parts = (text[start : start + 20_000] for start in range(0, len(text), 20_000))
    (tmp_path / "month.pgn.gz").write_bytes(b"".join(map(gzip.compress, parts)))
    assert [game.moves for game in dumps.stream_games(tmp_path / "month.pgn.gz")] == expected


def test_one_command_trains_weights_that_the_other_commands_can_use(tmp_path):
    (tmp_path / "games.pgn").write_text("\n".join(map(write_game, strangers(40))))
    train = ["moves", "train", str(tmp_path / "games.pgn"), "--work", str(tmp_path / "work"), "--steps"]
    assert CliRunner().invoke(elocoach, [*train, "2"], catch_exceptions=False).exit_code == 0
    weights = tmp_path / "work" / "weights.safetensors"
    assert all(np.isfinite(tensor).all() for tensor in read_weights(weights).values())
    predict = [
        "moves",
        "predict",
        "7k/8/8/8/8/8/6q1/7K w - - 0 1",
        "--rating",
        "900",
        "--weights",
        str(weights),
    ]
    assert CliRunner().invoke(elocoach, predict).stdout.split() == ["Kxg2", "100.0%"]
    assert "other files or options" in CliRunner().invoke(elocoach, [*train, "3"]).stderr
