import json
import re

import pytest
from django.core.management import call_command

from tests.engine.documented import blocks

KEY = {"headers": {"Idempotency-Key": "once"}}


def test_repeating_a_keyed_request_gives_the_first_answer(table):
    body = {"text": "[[1d1000]]", "thread": "game"}
    first = table.ash.call("post", "posts/", body, expect=201, **KEY)
    table.ash.edit(first, "Changed.")
    assert table.ash.call("post", "posts/", dict(reversed(body.items())), expect=201, **KEY) == first
    assert "another request" in table.ash.refused(400, "post", "posts/", {"text": "Other."}, **KEY)
    assert table.bo.call("post", "posts/", body, **KEY)["id"] != first["id"]
    assert len(table.gm.posts()) == 2


def test_a_refusal_does_not_use_up_its_key(table):
    table.stranger.refused(403, "post", "posts/", {"text": "Hi."}, **KEY)
    assert table.stranger.join().call("post", "posts/", {"text": "Hi."}, **KEY)["id"]


@pytest.mark.parametrize(
    ("path", "body", "why"),
    [
        ("/api/v1/campaigns/", {"title": "T"}, "ruleset: This field is required"),
        ("/api/v1/campaigns/", {"title": "T", "ruleset": "karmma"}, "Did you mean “karma”?"),
        ("/api/v1/campaigns/", {"title": "T" * 121, "ruleset": "karma"}, "120"),
        ("/api/v1/campaigns/", {"title": "T", "ruleset": "karma", "first_turn": 2**40}, "1,000,000"),
        (
            "/api/v1/campaigns/",
            {"title": "T", "ruleset": "karma", "options": {"action_die": "d"}},
            "action die",
        ),
        ("characters/", {"name": " ASH "}, "already a character"),
        ("characters/", {"name": "Dee", "stats": {"dex": "high"}}, "stats: dex:"),
        ("characters/", {"name": "Dee", "stats": {"dex": 2**70}}, "1,000,000,000"),
        ("posts/", ["text"], "dictionary"),
        ("posts/", {"text": None}, "text:"),
        ("posts/", {"text": "x", "character": 2**70}, "no such character"),
        ("turns/1/resolve/", {"narrations": {"Ash": "x"}}, "integer"),
    ],
)
def test_a_bad_body_gets_a_400_that_says_what_to_mend(table, path, body, why):
    assert why in table.gm.refused(400, "post", path, body)


@pytest.mark.parametrize("raw", [b"{", b"\xff\xfe", b"[" * 100_000, b'{"text": "\\ud800"}'], ids=len)
def test_a_body_that_is_not_json_gets_a_400(table, raw):
    assert "not JSON" in table.ash.refused(400, "post", "posts/", raw, content_type="application/json")


def test_wild_addresses_get_a_404_in_json(table):
    for path in ("nothing/", f"posts/{2**70}/", f"/api/v1/campaigns/{2**70}/"):
        assert table.ash.refused(404, "get", path)
    assert table.ash.get("events/", after=2**70)["results"] == []


def test_urls_use_the_requests_host(table):
    assert table.ash.call("get", "", headers={"Host": "localhost:9"})["url"].startswith("http://localhost:9/")


def test_events_come_in_order_after_a_cursor(table):
    cursor = table.row.seq
    table.ash.act("dig")
    events = table.bo.get("events/", after=cursor)["results"]
    assert [(each["seq"] - cursor, each["type"]) for each in events] == [
        (1, "post_written"),
        (2, "text_written"),
        (3, "action_declared"),
    ]


def test_the_schema_is_valid_and_has_the_contracts_routes(table, tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yml")
    paths = table.passer_by.get("/api/v1/schema/")["paths"]
    for route in ("characters/", "posts/{post_id}/", "turns/{turn}/resolve/", "state/", "events/", "search/"):
        assert f"/api/v1/campaigns/{{campaign_id}}/{route}" in paths


def test_the_manuals_first_requests_play_a_turn(table):
    calls = re.findall(r"^api (\S+)(?: '(.*)')?", blocks("api.md", "sh")[0], re.M)
    for path, body in calls:
        table.work()
        path = "/api/v1/" + path.replace("campaigns/2/", f"campaigns/{table.id}/")
        answer = table.gm.call("post", path, json.loads(body)) if body else table.gm.get(path)
        table.id = answer["id"] if path.endswith("/campaigns/") else table.id
    assert (answer["turn"], answer["karma"]) == (1, {"gm": "-1000000000000"})


def test_a_meters_rule_comes_back_with_its_minimum(table):
    table.gm.call("post", "meters/", {"name": "health", "maximum": 10})
    (rule,) = table.gm.get("meters/")["results"]
    assert (rule["minimum"], rule["maximum"]) == (0, 10)
    schemas = table.passer_by.get("/api/v1/schema/")["components"]["schemas"]
    assert schemas["MeterRule"]["properties"].keys() == rule.keys()
    assert "minimum" not in schemas["MeterRuleRequest"]["properties"]
    table.gm.refused(400, "post", "meters/", {"name": "mana", "maximum": 5, "minimum": -5})
