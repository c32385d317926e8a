"""A campaign with a little of everything in it, and ways to move one."""

from copy import copy
from io import BytesIO

from accounts.usernames import user_for_name
from engine.archive.verifying import verify
from games.archives.exporting import export_campaign, export_for
from games.archives.importing import import_campaign
from games.reads.reader import reader_of
from tests.games.table import Person, picture_file


def play_a_little(table):
    gm, ash, bo = table.gm, table.ash, table.bo
    ash.call("put", f"characters/{ash.character}/portrait/", {"picture": picture_file()}, format="multipart")
    table.map, table.sketch = gm.upload(), ash.upload()
    gm.post(f"A road. [img]{table.map['url']}[/img] [note]zqnote[/note]", thread="premise")
    gm.act("zqlurks", character=gm.add_npc("zqnpc", hidden=True))
    table.whisper = ash.post(f"zqwhisper [[1d6]] [img]{table.sketch['url']}[/img]", to=["Bo"])
    ash.edit(ash.post("Zoë\u2028climbs [[4d6kh3]] [action]climb[/action]"), "Up! [action]climb[/action]")
    bo.call("delete", f"posts/{bo.post('zqwithdrawn')['id']}/")
    erased = bo.act("zqerased")
    gm.publish("Dusk. [gmroll]1d20[/gmroll] [private=Cy]zqnarration[/private]")
    gm.call("post", f"posts/{erased['id']}/erase/")
    bo.act("wade")
    gm.publish("Night.")
    ash.post("Still open [[1d20]] [action]wait[/action]")
    return table


def exported(table):
    return b"".join(export_campaign(table.id))


def exported_for(person):
    return b"".join(export_for(reader_of(person.user, person.table.id), lambda done, total: None))


def verified(archive):
    return verify(BytesIO(archive))


def table_at(table, campaign_id, gm):
    other = copy(table)
    other.id, other.gm = campaign_id, Person(other, gm)
    return other


def imported(table, archive=None, owner="owner"):
    campaign = import_campaign(user_for_name(owner), BytesIO(archive or exported(table)))
    return table_at(table, campaign.pk, owner)
