"""Schemathesis makes requests from the OpenAPI schema, and checks each answer against it.

EXAMPLES=200 in the environment looks harder.
"""

import os

import pytest
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections, transaction
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from tests.games.planted import plant, values_in
from tests.games.table import Table

EXAMPLES = int(os.environ.get("EXAMPLES", "4"))
CHECKS = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_schema_conformance",
)


@pytest.fixture
def planted(db):
    table = Table("karma")
    plant(table)
    return table, values_in(table.id, table.gm)


@pytest.fixture
def application(planted):
    """The site in this process, on the test's own transaction. Django's client would undo this."""
    for signal in request_started, request_finished:
        signal.disconnect(close_old_connections)
    yield get_wsgi_application()
    for signal in request_started, request_finished:
        signal.connect(close_old_connections)


@pytest.mark.thorough
def test_no_request_gets_a_server_error_or_an_answer_outside_the_schema(planted, application):
    import schemathesis
    from schemathesis.checks import CHECKS as REGISTRY
    from schemathesis.checks import load_all_checks
    from schemathesis.core.failures import FailureGroup

    load_all_checks()
    table, real = planted
    schema = schemathesis.openapi.from_wsgi("/api/v1/schema/", application)
    checks, failures, answered = REGISTRY.get_by_names(CHECKS), {}, set()

    def ask(operation):
        # Made-up ids would get nothing but 404s.
        ids = {each.name: st.sampled_from(real[each.name]) for each in operation.path_parameters}
        cases = st.one_of(operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode)

        @settings(
            max_examples=EXAMPLES,
            derandomize=True,
            database=None,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(cases, st.fixed_dictionaries(ids), st.sampled_from([table.gm, table.ash]))
        def each_case(case, path, person):
            case.path_parameters = path
            with transaction.atomic():
                try:
                    response = case.call(headers={"Authorization": f"Token {person.token}"})
                    case.validate_response(response, checks=checks)
                    if response.status_code < 300:
                        answered.add(operation.label)
                except (Exception, FailureGroup) as failure:
                    found = getattr(failure, "exceptions", [failure])
                    failures[operation.label] = (
                        f"{case.body!a:.300} {case.query}: {type(found[0]).__name__} {found[0]!s:.500}"
                    )
                transaction.set_rollback(True)

        each_case()

    operations = [each.ok() for each in schema.get_all_operations()]
    for operation in operations:
        ask(operation)
    assert not failures, "\n\n".join(f"{label}: {why}" for label, why in failures.items())
    # The requests do get past the door.
    assert len(answered) > len(operations) / 2
