"""A campaign whose writes are stuck must not take the connections that the others need."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event, Semaphore

import pytest
from django.test import Client

from games.outages import HeldUp
from games.pages import write_queue


def test_only_a_few_writes_to_one_campaign_are_let_in_at_once(rf, monkeypatch):
    monkeypatch.setattr(write_queue, "SECONDS_IN_THE_QUEUE", 0)
    inside, unlocked = Semaphore(0), Event()

    def view(request):
        if "stuck" in request.path:
            inside.release()
            unlocked.wait(30)
        return "answered"

    queue = write_queue.WriteQueue(view)
    with ThreadPoolExecutor(write_queue.AT_ONCE) as threads:
        try:
            for _ in range(write_queue.AT_ONCE):
                threads.submit(queue, rf.post("/campaigns/1/stuck/"))
                assert inside.acquire(timeout=30)
            for path in "/campaigns/1/game/write/", "/api/v1/campaigns/01/posts/":
                with pytest.raises(HeldUp):
                    queue(rf.post(path))
            assert queue(rf.get("/campaigns/1/")) == "answered"
            assert queue(rf.post("/campaigns/10/game/write/")) == "answered"
        finally:
            unlocked.set()
    assert queue(rf.post("/campaigns/1/game/write/")) == "answered"


def test_a_post_that_is_not_let_in_is_handed_back_without_a_query(
    table, monkeypatch, django_assert_num_queries
):
    browser = Client(raise_request_exception=False)
    browser.force_login(table.ash.user)
    monkeypatch.setattr(write_queue, "AT_ONCE", 0)
    monkeypatch.setattr(write_queue, "SECONDS_IN_THE_QUEUE", 0)
    url = table.url("game/write/")
    with django_assert_num_queries(0):
        page = browser.post(url, {"text": "She waits."})
    assert page.status_code == 503
    assert "still busy" in page.text
    assert "She waits.</textarea>" in page.text
