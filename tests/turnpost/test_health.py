"""/healthz names what is down."""

from django.db import OperationalError, connection


def test_a_site_with_no_worker_and_no_beat_is_not_well(db, client):
    response = client.get("/healthz")
    assert (response.status_code, response.json()["down"]) == (503, ["worker", "beat"])


def test_a_lost_database_and_broker_are_both_named(db, client, settings, tmp_path):
    def lost(*_):
        raise OperationalError

    settings.REDIS_URL = f"unix://{tmp_path}/gone"
    with connection.execute_wrapper(lost):
        response = client.get("/healthz")
    assert (response.status_code, response.json()["down"]) == (503, ["database", "broker"])
