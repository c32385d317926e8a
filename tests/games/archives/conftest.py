import pytest


@pytest.fixture
def played(karma_table):
    from tests.games.archives.moving import play_a_little

    return play_a_little(karma_table)
