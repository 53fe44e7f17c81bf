from tests.moves.conftest import model

__all__ = ["model"]
