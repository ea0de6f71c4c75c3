import pytest

from tests.support.coaching import coaching


@pytest.fixture
def ada(world):
    """The owner, in a deployment of the coaching app."""
    world.services.app = coaching()
    return world.user()
