"""The private Postgres, as tests in this process see it."""

import pytest
from django.db import connection


def ask(sql):
    with connection.cursor() as cursor:
        cursor.execute(sql)
        return cursor.fetchone()[0]


def test_postgres_listens_on_no_network_address(db):
    assert ask("SHOW listen_addresses") == ""


def test_search_folds_the_case_of_letters_beyond_ascii(db):
    assert ask("SELECT to_tsvector('simple', 'ÉOWYN') @@ to_tsquery('simple', 'éowyn')")


@pytest.mark.parametrize("turn", ["first", "after a flush"])
def test_triggers_are_awake_in_a_transactional_test(transactional_db, turn):
    assert ask("SHOW session_replication_role") == "origin"
