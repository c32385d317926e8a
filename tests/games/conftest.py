import pytest


@pytest.fixture
def make_table(db):
    """Every table must end with projections that a rebuild from its log would give again."""
    from django.core.management import call_command

    from games.tasks import refresh_projections
    from tests.games.table import Table

    tables = []

    def make(*args, **options):
        tables.append(Table(*args, **options))
        return tables[-1]

    yield make
    for table in tables:
        refresh_projections(table.id)
        live = table.projections()
        call_command("rebuild", table.id)
        assert table.projections() == live


@pytest.fixture
def table(make_table):
    return make_table()


@pytest.fixture
def karma_table(make_table):
    return make_table("karma")


@pytest.fixture
def tasks_run_here():
    """For tests of the sweep: what it hands to a worker is done at once."""
    from celery import current_app

    current_app.conf.task_always_eager = True
    yield
    current_app.conf.task_always_eager = False
