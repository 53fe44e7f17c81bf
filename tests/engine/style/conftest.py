from tests.engine.moves.conftest import model

__all__ = ["model"]
