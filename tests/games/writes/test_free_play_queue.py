"""In free play, an action that is posted while another waits for the GM takes nothing's place."""

import pytest

from tests.games.table import words


@pytest.fixture
def free(make_table):
    table = make_table("units")
    table.gm.call("patch", "scenes/0/", {"free_play": True})
    return table


def resolve(table):
    """Gives the words of the outcome."""
    table.gm.call("post", f"characters/{table.ash.character}/resolve/", {})
    return words(table.bo.posts()[-1]["html"])


def test_both_actions_reach_the_gm_in_their_order(free):
    free.ash.act("taste the wine")
    second = free.ash.act("open the cask")
    assert ("behind the earlier one" in second["notice"], second["acts_in_turn"]) == (True, 1)
    assert "taste the wine" in resolve(free)
    assert "open the cask" in resolve(free)
    assert "no action waiting" in free.gm.refused(
        400, "post", f"characters/{free.ash.character}/resolve/", {}
    )


def test_a_move_resolves_at_once_and_leaves_the_earlier_action_waiting(free):
    free.ash.act("taste the wine")
    assert len(free.ash.act("task pick the lock")["rolls"]) == 1
    assert "taste the wine" in resolve(free)


def test_each_waiting_action_is_edited_or_withdrawn_by_its_own_post(free):
    first, second, third = (free.ash.act(text) for text in ("one", "two", "three"))
    free.ash.edit(third, "[action]thrice[/action]")
    free.ash.call("delete", f"posts/{second['id']}/")
    free.ash.call("delete", f"posts/{first['id']}/")
    assert "thrice" in resolve(free)


def test_a_queue_is_played_out_a_turn_at_a_time_if_the_scene_goes_over_to_rounds(free):
    free.ash.act("taste the wine")
    free.ash.act("open the cask")
    free.gm.call("patch", "scenes/0/", {"free_play": False})
    assert "taste the wine" in free.gm.publish()["html"]
    assert "open the cask" in free.gm.publish()["html"]
