import pytest

from perceptlab.planning.config import resolve


@pytest.fixture
def config():
    return resolve()
