from tests.games.conftest import checked_tables, make_table, table, usual_table  # noqa: F401
