"""python -m benchmarks.moves WORK, where WORK is the folder that `elocoach moves train` filled."""

import argparse
import json
from pathlib import Path

from benchmarks.moves import calibration, difficulty, matching, speed, style
from engine.moves.model import MoveModel, read_weights
from engine.moves.scouting import Scout
from engine.moves.shape import WEIGHTS
from engine.moves.training.corpus import Corpus
from engine.moves.training.panels import remembering

PARTS = {
    "matching": matching.run,
    "difficulty": difficulty.run,
    "style": style.run,
    "calibration": calibration.run,
    "speed": speed.run,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("--weights", type=Path, default=WEIGHTS)
    parser.add_argument("--part", choices=PARTS, action="append")
    options = parser.parse_args()
    corpus = Corpus(options.work, json.loads((options.work / "plan.json").read_text())["held_out"])
    with Scout() as scout:
        model = MoveModel(read_weights(options.weights), remembering(scout.scores, options.work / "scores"))
        print(f"{scout.name}; the policy runs on {model.device}.")
        for part in options.part or PARTS:
            PARTS[part](corpus, model)


if __name__ == "__main__":
    main()
