"""A campaign with a marker planted in every kind of secret. A new kind goes into `plant`."""

from games.models import Application, Campaign, Notice, Post, TurnSeeds
from games.store.wiki import wiki_of
from tests.games.table import picture_file

ASH, BO, CY, GM = "ash-player", "bo-player", "cy-player", "gm"
EVERYONE = {ASH, BO, CY, GM, "stranger", None}


def plant(table):
    """Gives each marker, and exactly who may see it."""
    gm, ash, bo = table.gm, table.ash, table.bo
    markers = {}

    def secret(name, *readers):
        markers[f"zq{name}"] = set(readers)
        return f"zq{name}"

    ash.post(f"{secret('public', *EVERYONE)} [private=Bo]{secret('private', ASH, BO, GM)}[/private]")
    ash.post(f"[private=Bo][roll={secret('roll', ASH, BO, GM)}]1d6[/roll][/private]")
    ash.post(secret("whisper", ASH, BO, GM), to=["Bo"])
    ash.post(f"[private]{secret('ooc', ASH, GM)}[/private]", thread="ooc")
    gm.post(f"Rain. [note]{secret('note', GM)}[/note] [gmroll={secret('gmroll', GM)}]1d20[/gmroll]")
    gm.post(f"A road. [note]{secret('premise', GM)}[/note]", thread="premise")
    ash.post(f"Hm. [private=Bo][X] {secret('vote', ASH, BO, GM)}[/private]", character=None)
    poll = ash.post(f"[poll]{secret('poll', ASH, BO, GM)}\nNo[/poll]", to=["Bo"])
    bo.call("put", f"posts/{poll['id']}/poll/ballot/", {"option": "No"})
    ash.edit(ash.post(f"[private]{secret('edited', ASH, GM)}[/private]"), "Nothing.")
    withdrawn = ash.post(secret("withdrawn", ASH, GM))
    ash.call("delete", f"posts/{withdrawn['id']}/")
    erased = bo.act(secret("erased"))
    lurker = gm.add_npc(secret("npc", GM), hidden=True, stats={secret("npcstat", GM): 1})
    gm.act(secret("npcaction", GM), character=lurker)
    plant_world(table, secret, lurker)
    markers[plant_map(table, secret)] = {GM}
    plant_threads(table, secret)
    plant_pages(table, secret, lurker)
    plant_pack(table, secret)
    ash.post(f"[private][action]{secret('action', ASH, GM)}[/action][/private]")
    gm.publish(
        f"Dusk. [private=Cy]{secret('narration', CY, GM)}[/private]",
        narrations={ash.character: secret("deed", ASH, GM), lurker: secret("npcdeed", GM)},
        # Everyone sees the rope arrive, and its history must not say whose doing it was.
        rulings={
            "rows": {key: {"steps": [{"consequences": "Bo gains Rope"}]} for key in (ash.character, lurker)}
        },
    )
    gm.call("post", f"posts/{erased['id']}/erase/")

    ash.post(f"[private][action]{secret('undoneaction', ASH, GM)}[/action][/private]")
    gm.publish(f"Night. [private=Bo]{secret('undone', BO, GM)}[/private]")
    gm.call("post", "retcons/", {"turn": 1, "reason": f"No. [note]{secret('retcon', GM)}[/note]"})

    ash.post(f"[private][action]{secret('pending', ASH, GM)}[/action][/private]")
    gm.call("put", "quest/", {"character": table.cy.character})
    table.cy.post(f"[private][X] {secret('ballot', CY, GM)}[/private]")
    gm.act(secret("npcpending", GM), character=lurker)
    gm.resolve(rulings={"rows": {lurker: {"steps": [{"text": secret("step", GM)}]}}})
    gm.call("post", f"characters/{ash.character}/question/", {"text": secret("question", ASH, GM)})
    gm.call("delete", "turns/2/claim/")
    bo.resolve(narration=secret("draft", BO))
    table.work()
    table.set(approve_characters=True)
    sheet = {name: secret(f"applicant{name}", "stranger", GM) for name in ("name", "pitch")}
    sheet["items"] = [secret("applicantitem", "stranger", GM)]
    application = table.stranger.call("post", "characters/", sheet)["application"]
    gm.call("post", f"applications/{application}/ask/", {"text": secret("change", "stranger", GM)})
    ash.submit("game/unsent/", expect=204, text=secret("unsent", ASH))
    markers[gm.call("post", "invitations/")["code"]] = {GM}
    for seeds in TurnSeeds.objects.filter(campaign_id=table.id):
        markers[bytes(seeds.secret).hex()] = set()
        markers[bytes(seeds.public).hex()] = set() if seeds.turn_seq == table.row.turn_seq else EVERYONE

    other = gm.call("post", "/api/v1/campaigns/", {"title": secret("title", GM), "ruleset": "karma"})
    gm.call("patch", f"/api/v1/campaigns/{other['id']}/", {"options": {"access": "private"}})
    listing = {name: secret(f"listed{name[0]}", GM) for name in ("game", "blurb", "content_notes")}
    gm.call("patch", f"/api/v1/campaigns/{other['id']}/listing/", listing | {"tags": [secret("tag", GM)]})
    gm.call("patch", f"/api/v1/campaigns/{other['id']}/on-profile/", {"shown": True})
    gm.call("post", f"/api/v1/campaigns/{other['id']}/posts/", {"text": secret("campaign", GM)})
    return markers, other["id"]


def plant_pack(table, secret):
    pack = f"""
        name = "Planted"
        ruleset = "{table.row.ruleset}"
        [[group]]
        all = {{ kind = "item" }}
        Lantern = {{ text = "{secret("packitem", *EVERYONE)}" }}
        {secret("packhidden", GM)} = {{ hidden = true, text = "{secret("packwords", GM)}" }}
        [[group]]
        Eel = {{ kind = "creature", text = "{secret("statblock", GM)}", passives = "has Slime" }}
        "Slime (Eel)" = {{ kind = "ability", text = "{secret("reminder", GM)}" }}
    """
    table.gm.call("post", "pack/", {"pack": pack})
    table.gm.call("post", "creatures/", {"like": "Eel"})


def plant_threads(table, secret):
    gm, ash = table.gm, table.ash
    settings = {"title": secret("thread", ASH, BO, GM), "audience": [ASH, CY], "in_character": True}
    thread = gm.call("post", "threads/", settings)["id"]
    ash.post(
        f"[roll={secret('threadroll', ASH, BO, GM)}]1d6[/roll] {secret('aside', ASH, BO, GM)}", thread=thread
    )
    gm.call("patch", f"threads/{thread}/", {"audience": [ASH, BO]})
    ash.post(secret("line", ASH, GM), thread=ash.get("threads/")["results"][-1]["id"])


def plant_world(table, secret, lurker):
    gm, ash = table.gm, table.ash
    names = "Yard", secret("vault", GM), secret("closet", ASH, GM)
    yard, vault, _ = (gm.call("post", "rooms/", {"name": name})["id"] for name in names)
    gm.call("post", "doors/", {"rooms": [yard, vault], "secret": True})
    gm.call("patch", f"rooms/{yard}/secrets/", {"found": [f"gains {secret('loot', GM)}"]})
    gm.call("patch", f"npcs/{lurker}/", {"tactic": f"go {names[1]}", "group": secret("patrol", GM)})
    stage = {"name": secret("stage", GM), "narration": secret("chapter", GM)}
    gm.call("post", "stages/", stage | {"characters": [{"name": secret("ambusher", GM)}]})
    gm.call(
        "post",
        "tables/",
        {"name": secret("table", GM), "bands": [secret("band", GM)], "players_see": "nothing"},
    )
    gm.call("post", "tables/roll/", {"name": "zqtable"})
    gm.call("post", "entries/", {"name": secret("move", GM), "text": secret("movetext", GM), "hidden": True})
    gm.call("post", "scenes/", {"name": secret("scene", GM)})
    for consequence, reason in (
        ("party moves to Yard", "We begin."),
        (f"reveal room {names[2]} to Ash", secret("reason", ASH, GM)),
        (f"timer {secret('timer', GM)} starts 9 hidden", secret("timerreason", GM)),
        (f"timer Tide starts 9 then Bo gains {secret('fuse', GM)}", ""),
    ):
        gm.call("post", "adjustments/", {"consequences": [consequence], "reason": reason})
    ash.call("patch", f"characters/{ash.character}/reactions/", {"text": secret("reaction", ASH, GM)})
    ash.call("patch", f"characters/{ash.character}/absence/", {"standing_order": secret("order", ASH, GM)})


def plant_map(table, secret):
    """Gives the key of the picture under the map. Only the GM knows what is past its wall."""
    gm, npc = table.gm, secret("fogged", GM)
    fogged, key = gm.add_npc(npc, hidden=True), gm.upload()["key"]
    yard = next(each["id"] for each in gm.get("rooms/")["results"] if each["name"] == "Yard")
    grid = {"width": 9, "height": 3, "walls": ["D1:D3"], "backdrop": {"picture": key, "square": 4}}
    gm.call("put", f"rooms/{yard}/grid/", grid)
    gm.call("post", "adjustments/", {"consequences": [f"{npc} moves to Yard", f"reveal {npc}"]})
    gm.act("move to F1", character=fogged)
    return key


def plant_pages(table, secret, lurker):
    gm, ash = table.gm, table.ash
    notebook = {
        "title": secret("notebook", GM),
        "text": secret("jotting", GM),
        "folder": secret("folder", GM),
    }
    gm.call("post", "pages/", notebook | {"audience": []})
    draft = {"title": secret("oldtitle", GM), "text": secret("olddraft", GM), "audience": []}
    path = f"pages/{gm.call('post', 'pages/', draft)['id']}/"
    text = f"{secret('handout', ASH, GM)} [note]{secret('pagenote', GM)}[/note]"
    shown = {"title": secret("letter", ASH, GM), "audience": [ASH], "players_edit": True}
    gm.call("patch", path, shown | {"text": text})
    ash.call("patch", path, {"text": "zqhandout, in a road's dust"})
    ash.call("patch", f"characters/{ash.character}/about/", {"notes": secret("diary", ASH, GM)})
    gm.call("patch", f"characters/{lurker}/about/", {"appearance": secret("looks", GM)})
    disguise = {"picture": picture_file(), "label": secret("disguise", ASH, GM)}
    added = ash.call("post", f"characters/{ash.character}/portraits/", disguise, format="multipart")
    assert added["label"] == "zqdisguise"


def values_in(campaign_id, gm):
    state = gm.get(f"/api/v1/campaigns/{campaign_id}/state/now/")
    threads = gm.get(f"/api/v1/campaigns/{campaign_id}/threads/")["results"]
    others = [each["id"] for each in threads if each["posts"] and each["id"] not in ("game", "ooc")]
    things = {"character_id": "characters", "room_id": "rooms", "door_id": "doors", "timer_id": "timers"}
    return {
        "campaign_id": [campaign_id],
        "post_id": list(Post.objects.filter(campaign_id=campaign_id).values_list("seq", flat=True)),
        "notice_id": list(Notice.objects.filter(kind="whisper").values_list("pk", flat=True)),
        **{name: [each["id"] for each in state[kind]] or [1] for name, kind in things.items()},
        "stage_id": [each["id"] for each in gm.get(f"/api/v1/campaigns/{campaign_id}/stages/")["results"]]
        or [1],
        "scene_id": [each["id"] for each in state["scenes"]],
        "turn": range(1, state["turn"] + 1),
        "thread": ["game", "ooc", "premise", *(f"threads/{each}" for each in others)],
        "thread_id": ["game", *others],
        "page_id": list(wiki_of(Campaign.objects.get(pk=campaign_id)).pages) or [1],
        "part_id": ["x"],
        "manual_name": ["players/start"],
        "page": ["premise", "rules"],
        "username": [ASH, GM],
        **{name: [1] for name in ("invitation_id", "report_id", "token_id", "user_id")},
        "application_id": list(Application.objects.values_list("pk", flat=True)) or [1],
        "task_id": [1],
        "entry_name": [e["name"] for e in gm.get(f"/api/v1/campaigns/{campaign_id}/catalogue/")["results"]]
        or ["x"],
        "transfer_id": [1],
        **{name: ["x"] for name in ("code", "key", "signature", "uidb36")},
    }
