import pytest


@pytest.fixture
def keep(table):
    """Everyone has 10 health and is in the Yard. Beyond lie the Hall, a secret Crypt and a locked Vault."""
    gm = table.gm
    gm.call("post", "meters/", {"name": "health", "maximum": 10})
    table.yard = gm.call("post", "rooms/", {"name": "Yard"})["id"]
    table.hall = gm.call("post", "rooms/", {"name": "Hall", "reached_from": table.yard})["id"]
    table.crypt = gm.call("post", "rooms/", {"name": "Crypt", "reached_from": table.yard, "secret": True})[
        "id"
    ]
    table.vault = gm.call("post", "rooms/", {"name": "Vault", "reached_from": table.hall, "locked": True})[
        "id"
    ]
    gm.call("post", f"rooms/{table.yard}/enter/", {})
    return table
