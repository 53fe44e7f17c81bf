"""Made-up games, in each of the forms that the two sites give them."""

import datetime as dt
import itertools
from dataclasses import dataclass, field

_NUMBERS = itertools.count(1)
_START = dt.datetime(2024, 3, 1, 12, tzinfo=dt.UTC)

_LICHESS_STATUS = {"resigned": "resign", "flag": "outoftime", "left": "timeout", "ongoing": "started"}
_LICHESS_TERMINATION = {"flag": "Time forfeit", "left": "Time forfeit"}
_CHESSCOM_LOSER = {"mate": "checkmated", "flag": "timeout", "left": "abandoned", "draw": "agreed"}
_CHESSCOM_SENTENCE = {
    "mate": "{} won by checkmate",
    "resigned": "{} won by resignation",
    "flag": "{} won on time",
    "left": "{} won - game abandoned",
    "draw": "Game drawn by agreement",
}


@dataclass(frozen=True)
class MadeUpGame:
    """A five-minute game. Each gets an id of its own and, unless told, begins ten minutes after the last."""

    white: str = "player"
    black: str = "opponent"
    moves: str = "e4 e5 Nf3 Nc6 Bc4 Nd4 Nxe5 Qg5 Nxf7 Qxg2"
    """In SAN, without numbers."""
    result: str = "0-1"
    ending: str = "resigned"
    """mate, resigned, flag, left, draw, or ongoing."""
    started: dt.datetime | None = None
    rated: bool = True
    white_elo: int = 1500
    black_elo: int = 1520
    evals: tuple[int, ...] = ()
    number: int = field(default_factory=lambda: next(_NUMBERS))

    @property
    def began(self) -> dt.datetime:
        return self.started or _START + dt.timedelta(minutes=10 * self.number)

    @property
    def clocks(self) -> list[int]:
        plies = len(self.moves.split())
        clocks = [300 - ply for ply in range(plies)]
        if self.ending == "flag":
            clocks[-2] = 1
        return clocks

    def lichess_json(self) -> dict:
        game = {
            "id": f"g{self.number:07}",
            "rated": self.rated,
            "variant": "standard",
            "speed": "blitz",
            "perf": "blitz",
            "createdAt": round(self.began.timestamp() * 1000),
            "lastMoveAt": round(self.began.timestamp() * 1000) + 200_000,
            "status": _LICHESS_STATUS.get(self.ending, self.ending),
            "source": "pool",
            "players": {
                side: {"user": {"name": name, "id": name.lower()}, "rating": rating}
                for side, name, rating in self._sides()
            },
            "opening": {"eco": "C50", "name": "Italian Game", "ply": 5},
            "moves": self.moves,
            "clocks": [seconds * 100 for seconds in [*self.clocks, 0]],
            "clock": {"initial": 300, "increment": 0, "totalTime": 300},
        }
        if self.evals:
            game["analysis"] = [{"eval": score} for score in self.evals]
        if self.result in ("1-0", "0-1") and self.ending != "ongoing":
            game["winner"] = "white" if self.result == "1-0" else "black"
        return game

    def lichess_pgn(self) -> str:
        return self._pgn(
            Event=f"{'Rated' if self.rated else 'Casual'} blitz game",
            Site=f"https://lichess.org/g{self.number:07}",
            ECO="C50",
            Opening="Italian Game",
            TimeControl="300+0",
            Termination=_LICHESS_TERMINATION.get(self.ending, "Normal"),
        )

    def chesscom_json(self) -> dict:
        winner = {"1-0": "white", "0-1": "black"}.get(self.result)
        lost = _CHESSCOM_LOSER.get(self.ending, self.ending)
        return {
            "url": f"https://www.chess.com/game/live/{self.number}",
            "pgn": self.chesscom_pgn(),
            "time_control": "300",
            "end_time": round(self.began.timestamp()) + 200,
            "rated": self.rated,
            "time_class": "blitz",
            "rules": "chess",
        } | {
            side: {"rating": rating, "result": "win" if side == winner else lost, "username": name}
            for side, name, rating in self._sides()
        }

    def chesscom_pgn(self) -> str:
        return self._pgn(
            Event="Live Chess",
            Site="Chess.com",
            TimeControl="300",
            Termination=_CHESSCOM_SENTENCE[self.ending].format(
                self.white if self.result == "1-0" else self.black
            ),
            Link=f"https://www.chess.com/game/live/{self.number}",
        )

    def _sides(self):
        return ("white", self.white, self.white_elo), ("black", self.black, self.black_elo)

    def _pgn(self, **tags) -> str:
        tags |= {"Date": f"{self.began:%Y.%m.%d}", "White": self.white, "Black": self.black}
        tags |= {"Result": self.result, "UTCDate": tags["Date"], "UTCTime": f"{self.began:%H:%M:%S}"}
        tags |= {"WhiteElo": self.white_elo, "BlackElo": self.black_elo}
        plies = []
        for ply, (move, clock) in enumerate(zip(self.moves.split(), self.clocks, strict=True)):
            score = f"[%eval {self.evals[ply] / 100}] " if ply < len(self.evals) else ""
            number = f"{ply // 2 + 1}{'...' if ply % 2 else '.'}"
            plies.append(f"{number} {move} {{ {score}[%clk 0:{clock // 60:02}:{clock % 60:02}] }}")
        header = "".join(f'[{name} "{value}"]\n' for name, value in tags.items())
        return f"{header}\n{' '.join(plies)} {self.result}\n\n"
