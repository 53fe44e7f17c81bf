import logging

import pytest

from tests.elocoach.privacy.world import World


@pytest.fixture
def world(make_user):
    logging.disable(logging.WARNING)
    yield World(make_user)
    logging.disable(logging.NOTSET)
