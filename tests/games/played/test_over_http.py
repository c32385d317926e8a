"""A real site: its own web process, worker, beat, Postgres and broker."""

import json
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.games.played.remote import Remote, wait_for


@pytest.fixture(scope="module")
def people(site):
    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(lambda name: Remote(site, name), "ABCD"))


@pytest.fixture
def game(people):
    starter, *others = people
    path = f"campaigns/{starter.post('campaigns/', title='Karma', ruleset='karma')['id']}/"
    for each in others:
        each.post(f"{path}characters/", name=f"{each.name}'s hero")
    return path


def at_once(jobs):
    barrier = Barrier(len(jobs))

    def run(job):
        barrier.wait()
        return job()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


def test_the_worked_example_gives_its_exact_balances(people, game):
    a, b, c, d = people
    for turn, (actors, poster) in enumerate([((b, c, d), a), ((b, c), d), ((b,), a)], 1):
        for actor in actors:
            actor.post(f"{game}posts/", text="[action]Seek merit[/action]")
        assert poster.http.post(f"{game}turns/{turn}/resolve/", json={"publish": True}).status_code == 202
        wait_for(lambda turn=turn: a.get(game)["turn"] == turn + 1)
    assert b.get(f"{game}state/")["karma"] == {"A": "-999999999998", "B": "-11/6", "C": "-4/3", "D": "0"}
    assert b.get(f"{game}state/?turn=1")["karma"] == {"A": "-999999999999", "B": "-1", "C": "-1", "D": "-1"}


def test_twenty_resolves_at_once_publish_one_turn(people, game):
    a, b = people[:2]
    b.post(f"{game}posts/", text="[action]Wait[/action]")
    jobs = [
        lambda each=each: each.http.post(f"{game}turns/1/resolve/", json={"publish": True}) for each in people
    ]
    assert {response.status_code for response in at_once(jobs * 5)} == {202}
    wait_for(lambda: a.get(game)["turn"] == 2)
    # The second turn queues behind any message still left from the first.
    a.post(f"{game}turns/2/resolve/")
    wait_for(lambda: a.get(f"{game}turns/2/")["draft"])
    events = a.get(f"{game}events/")["results"]
    assert [each["data"]["number"] for each in events if each["type"] == "turn_published"] == [1]
    assert [each["seq"] for each in events] == list(range(1, len(events) + 1))
    assert sum(int(each) for each in a.get(f"{game}state/")["karma"].values()) == -(10**12)


def test_an_action_racing_its_turn_is_wholly_in_or_out_and_is_told_which(people, game):
    a, *players = people
    jobs = [
        lambda each=each: each.post(f"{game}posts/", text=f"[action]race{each.name}[/action]")
        for each in players
    ]
    *posts, _ = at_once([*jobs, lambda: a.post(f"{game}turns/1/resolve/", publish=True)])
    wait_for(lambda: a.get(game)["turn"] == 2)
    turn_post = next(each for each in a.get(f"{game}posts/")["results"] if each["is_turn"])
    for player, post in zip(players, posts, strict=True):
        assert (f"race{player.name}" in turn_post["html"]) == ("is in for turn 1" in post["notice"])


def test_one_keyed_post_sent_ten_times_at_once_is_posted_once(people, game):
    b = people[1]
    request = {"json": {"text": "[[1d1000]]"}, "headers": {"Idempotency-Key": game}}
    answers = [each.json() for each in at_once([lambda: b.http.post(f"{game}posts/", **request)] * 10)]
    assert answers == [answers[0]] * 10
    assert len(b.get(f"{game}posts/")["results"]) == 1


def test_a_websocket_hears_of_the_workers_turn_and_refuses_other_sites(site, people, game):
    a, b = people[:2]
    url = f"{site.url.replace('http', 'ws')}/ws/{game}"
    with pytest.raises(InvalidStatus):
        connect(url, origin="https://elsewhere.example", proxy=None)
    with connect(url, additional_headers={"Authorization": f"Token {b.token}"}, proxy=None) as socket:
        cursor = json.loads(socket.recv(30))["seq"]
        a.post(f"{game}turns/1/resolve/", publish=True)
        while "turn_published" not in [
            each["type"] for each in b.get(f"{game}events/?after={cursor}")["results"]
        ]:
            assert json.loads(socket.recv(30))["seq"] > cursor


def test_the_real_beat_and_worker_publish_a_turn_at_its_deadline(people):
    a, b = people[:2]
    schedule = {"turn_seconds": 10, "on_deadline": "publish"}
    game = f"campaigns/{a.post('campaigns/', title='Brisk', ruleset='karma', schedule=schedule)['id']}/"
    b.post(f"{game}characters/", name="Bee")
    acted_in = b.post(f"{game}posts/", text="[action]Hurry[/action]")["acts_in_turn"]
    wait_for(lambda: a.get(game)["turn"] > acted_in)
    turn_post = next(each for each in a.get(f"{game}posts/?turn={acted_in}")["results"] if each["is_turn"])
    assert (turn_post["author"], "Hurry" in turn_post["html"]) == (None, True)
    a.post(f"{game}deadline/", paused=True)
