import numpy as np

from engine.moves.model import shipped_weights
from engine.moves.shape import SQUARE_ROWS, SQUARE_TABLES
from engine.style.directions import Residuals, fitted_encoder


def test_the_encoder_finds_what_a_players_games_share_and_leaves_out_rating():
    random, weights = np.random.default_rng(0), shipped_weights()
    player, features = np.repeat(np.arange(200), 15), len(weights["style.scale"])
    rating = random.normal(1500, 300, 200)[player]
    later, early = (
        np.zeros((3000, features + SQUARE_ROWS)),
        np.zeros((3000, (SQUARE_TABLES - 1) * SQUARE_ROWS)),
    )
    later[:, :40], early[:, :20] = random.normal(size=(3000, 40)), random.normal(size=(3000, 20))
    later[:, 3] += random.normal(size=200)[player]
    later[:, 7] += (rating - 1500) / 200
    found = fitted_encoder(Residuals(player, rating, early, later), weights)["style.direct.weight"]
    strength = np.linalg.norm(found, axis=0)
    assert strength[3] > 3 * np.delete(strength, 3).max()
    assert strength[7] < np.median(strength[:40]) / 3
