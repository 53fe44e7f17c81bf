import os

import pytest

from tests.elocoach.deployment.stacks import Composed, Embedded


@pytest.fixture(scope="package")
def stack(tmp_path_factory):
    """Embedded, or docker-compose.yml's services when the tests run on Postgres and Redis."""
    kind = Composed if os.environ.get("DATABASE_URL") else Embedded
    with kind(tmp_path_factory.mktemp("stack")) as running:
        yield running


@pytest.fixture
def composed(stack):
    if not isinstance(stack, Composed):
        pytest.skip("This runs in the pass on Postgres and Redis.")
    return stack


@pytest.fixture
def embedded(stack):
    if not isinstance(stack, Embedded):
        pytest.skip("This runs in the embedded pass.")
    return stack
