from tests.engine.skills.conftest import players_differ_in_the_opening

__all__ = ["players_differ_in_the_opening"]
