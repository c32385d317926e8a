"""A campaign with a little of everything in it, and ways to move one."""

import re
from copy import copy
from io import BytesIO

from msgspec.structs import replace

from accounts.usernames import user_for_name
from engine.archive import records
from engine.archive.lines import read_lines, write_lines
from engine.archive.verifying import verify
from engine.events import log, skeleton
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


def forged(archive, change, from_seq=1):
    """As someone would write it who knows the format: every hash and check agrees, from that event on."""

    def rewritten():
        head, skeletons = log.FIRST_HASH, skeleton.FIRST_SKELETON_HASH
        for line in read_lines(BytesIO(archive)):
            record = change(line.record)
            if isinstance(record, records.OpenEvent):
                salt = bytes.fromhex(record.salt)
                body = record.body
                if record.seq >= from_seq:
                    body = re.sub(r'(?<="skeleton_hash":")\w+', skeletons.hex(), body)
                inner = bytes.fromhex(record.inner) if record.inner else log.salted(salt, body)
                head = log.chain_hash(head, record.seq, inner)
                digest = skeleton.skeleton_digest(salt, body, is_altered=bool(record.inner))
                skeletons = skeleton.next_skeleton_hash(skeletons, digest)
                record = replace(record, body=body, hash=head.hex())
            yield replace(record, head=head.hex()) if isinstance(record, records.End) else record

    return b"".join(write_lines(rewritten()))
