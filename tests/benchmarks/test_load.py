"""The mixed load's checks fail when the site loses or doubles something, and its steps are judged fairly."""

import asyncio
from collections import Counter

from benchmarks.bots import Table
from benchmarks.load import active_table
from benchmarks.load.active_table import ActiveTable
from benchmarks.load.open_page import OpenPage
from benchmarks.load.steps import Step
from games.composing.new_post import NewPost
from games.writes.posts import write_post


def test_each_thing_that_can_go_wrong_is_named(db, monkeypatch):
    bots = Table.start("load")
    table, seq = ActiveTable(bots.id, ["unused"]), bots.row.seq

    async def acknowledge(*_):
        return seq + 1

    def store_a_post():
        write_post(bots.players[0], bots.id, NewPost("Hello."))

    def show_everything():
        for page in table.pages.values():
            page.shown.update(range(bots.row.seq + 1))

    monkeypatch.setattr(OpenPage, "post", acknowledge)
    monkeypatch.setattr(active_table, "request", acknowledge)
    asyncio.run(table.post())
    assert table.problems() == ["a post was lost"]
    store_a_post()
    assert table.problems() == ["an open page missed a post"]
    asyncio.run(table.publish())
    show_everything()
    assert table.problems() == ["a turn was not published"]
    bots.publish()
    show_everything()
    assert table.problems() == []
    store_a_post()
    bots.publish()
    show_everything()
    assert table.problems() == ["a post was stored twice", "a turn was published twice"]


def test_a_step_holds_with_one_slow_page_in_twenty_and_no_failure():
    assert Step(1, [0.1] * 19 + [5]).is_held
    assert not Step(1, [0.1] * 18 + [0.21] * 2).is_held
    assert not Step(1, [0.1] * 20, errors=Counter(["503"])).is_held
    assert not Step(1).is_held
