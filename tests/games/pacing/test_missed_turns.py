"""A turn is missed only after a fair time to act, and the thread tells of every seat freed or taken."""

from tests.games.archives.moving import exported, imported, verified
from tests.games.pacing.asking import apply, cast, missed, pace, seat_news, told


def test_turns_posted_in_quick_succession_are_missed_by_nobody(clock, make_table):
    table = make_table("karma", free_seat_after=2)
    for poster in (table.ash, table.ash, table.gm):
        clock.wait(hours=23)
        poster.publish()
    assert (missed(table), told(table.bo, "seat")) == ([0, 0, 0], [])


def test_whoever_closes_or_posts_a_turn_has_not_missed_it(clock, make_table):
    table = make_table("karma", free_seat_after=1)
    clock.wait(days=1)
    table.ash.draft()
    table.ash.call("delete", "turns/1/claim/")
    table.bo.publish()
    assert (cast(table), told(table.bo, "seat")) == (["Ash", "Bo"], [])


def test_only_those_who_could_act_for_a_fair_part_of_the_turn_have_missed_it(clock, table):
    pace(table, turn_seconds=3600, on_deadline="publish")
    table.gm.call("post", "adjustments/", {"consequences": ["Bo is dead"]})
    clock.wait(minutes=20)
    table.person("dee").join("Dee")
    clock.wait(minutes=35)
    table.person("eli").join("Eli")
    table.gm.call("post", "adjustments/", {"consequences": ["Bo is not dead"]})
    clock.wait(minutes=5)
    assert missed(table) == [1, 0, 1, 1, 0]


def test_a_scene_that_is_held_over_misses_nothing(clock, make_table):
    table = make_table(free_seat_after=2, flag_seat_after=1)
    table.gm.call("post", "scenes/", {"name": "Cellar", "characters": [table.ash.character]})
    cellar = table.gm.get("scenes/")["results"][-1]["id"]
    for _ in range(2):
        table.bo.act("wait")
        clock.wait(days=2)
        table.gm.publish(rulings={"held": [cellar]})
    assert (cast(table), missed(table), told(table.ash, "seat")) == (["Ash", "Bo"], [0, 0], [])
    assert told(table.cy, "seat")[0] == "Cy has missed 1 turn in a row. The seat is freed after 2."
    assert seat_news(table) == ["Cy has missed 2 turns in a row and retires, so the seat is free."]


def test_the_thread_tells_of_every_seat_freed_or_taken(table):
    table.set(seats=3)
    apply(table, "dee"), apply(table, "eli")
    assert table.gm.posts() == []
    table.gm.publish(rulings={"consequences": "Ash is dead"})
    table.bo.call("delete", f"characters/{table.bo.character}/")
    table.gm.call("delete", "members/cy-player/")
    table.gm.call("post", f"characters/{table.bo.character}/bring-back/")
    table.gm.call("delete", f"characters/{table.gm.add_npc('Spy', hidden=True)}/")
    news = [
        "Dee takes a seat at the table.",
        "Bo retires, so the seat is free. Eli takes a seat at the table.",
        "Cy's player is no longer at the table, so the seat is free.",
        "Bo is back, and takes a seat at the table.",
    ]
    assert seat_news(table) == news
    assert verified(exported(table)).turns == 1
    assert len(imported(table).gm.posts()) == len(table.gm.posts())
