import pytest


@pytest.fixture
def saga(make_table):
    """Three turns with karma. Ash is hurt in each, and walks from the Yard to the Hall in the second."""
    table = make_table("karma", players=("Ash", "Bo"))
    gm, ash = table.gm, table.ash
    gm.call("post", "meters/", {"name": "health", "maximum": 10})
    table.yard = gm.call("post", "rooms/", {"name": "Yard"})["id"]
    table.hall = gm.call("post", "rooms/", {"name": "Hall", "reached_from": table.yard})["id"]
    gm.call("post", "rooms/", {"name": "Crypt", "reached_from": table.yard, "secret": True})
    gm.call("post", f"rooms/{table.yard}/enter/", {})
    table.actions, table.turns = [], []
    for number, action in enumerate(("climb the wall", "go Hall", "kick the door"), 1):
        table.actions.append(ash.post(f"Ash tries. [action]{action}[/action]"))
        hurt = {"rows": {ash.character: {"steps": [{"consequences": f"health -{number}d1"}]}}}
        table.turns.append(gm.publish(f"Chapter {number}. [note]Screened {number}.[/note]", rulings=hurt))
    return table
