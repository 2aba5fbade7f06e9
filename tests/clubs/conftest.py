import pytest

from tests.clubs.club import Club


@pytest.fixture
def club(db):
    return Club()
