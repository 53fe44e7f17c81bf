import pytest

from engine.skills.peers import Population, shipped_table


@pytest.fixture(autouse=True)
def players_differ_in_the_opening(monkeypatch):
    """Tests plant their weakness there, and must not depend on what the archives last said about it."""
    monkeypatch.setitem(shipped_table().populations, "opening", Population(0, 0.3, 30))
