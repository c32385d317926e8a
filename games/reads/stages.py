"""Prepared stages as their GM sees them."""

from zlib import crc32

from django.http import Http404
from msgspec.structs import replace

from engine.events.forum import MAIN_TEXT
from engine.events.names import PreparedRenamed
from engine.scenario.saving import scenario_of, write_scenario
from engine.world.prepared import StageEntry
from engine.world.state import State
from games.models import Post
from games.reads.posts import visible_posts
from games.reads.reader import Reader
from games.store.logged_events import renames_since
from games.store.post_record import PostRecord, ProseLookup


def stage_id(stage: StageEntry) -> int:
    """Returns the stage's id for URLs. It is derived from the name, so a rename changes it."""
    return crc32(stage.key.encode()) >> 1


def stage_with_id(state: State, key: int) -> StageEntry:
    for stage in state.screen.plot.stages.values():
        if stage_id(stage) == key:
            return stage
    raise Http404("There is no such stage. It may have been renamed or discarded.")


def id_since_renaming(reader: Reader, key: int) -> int:
    """Returns the id of the stage that once had this one, so that Back and another tab still find it."""
    present, latest = {stage_id(each) for each in reader.state.screen.plot.stages.values()}, key
    for note in () if key in present else renames_since(reader.campaign.pk, 0):
        if isinstance(note, PreparedRenamed) and (note.kind, stage_id(StageEntry(note.old))) == (
            "stage",
            latest,
        ):
            latest = stage_id(StageEntry(note.new))
    return latest if latest in present else key


def written_out(campaign_id: int, stage: StageEntry) -> StageEntry:
    """Returns the stage with its narration in place of the digest."""
    return replace(stage, narration=ProseLookup(campaign_id).text(stage.narration or None, erased=""))


def stages_of(reader: Reader) -> list[StageEntry]:
    reader.require_gm("see the prepared stages")
    return [written_out(reader.campaign.pk, each) for each in reader.state.screen.plot.stages.values()]


def one_stage(reader: Reader, key: int) -> StageEntry:
    reader.require_gm("see the prepared stages")
    return written_out(reader.campaign.pk, stage_with_id(reader.state, key))


def stage_status(state: State, stage: StageEntry) -> str:
    plot = state.screen.plot
    if stage.key in (plot.cued, plot.current):
        return "cued" if stage.key == plot.cued else "now"
    return "played" if stage.key in plot.begun else "hidden"


def lost_with(stage: StageEntry) -> list[str]:
    """What discarding the stage does, in words."""
    parts = {
        "NPCs": [each.name for each in stage.characters],
        "rooms": [each.name for each in stage.rooms],
        "timers": [each.name for each in stage.timers],
        "choices": [each.label for each in stage.choices],
    }
    return [
        "The stage is deleted, with its narration and its trials.",
        *(f"Its {kind} go with it: {', '.join(names)}." for kind, names in parts.items() if names),
        "What it has already put into the game stays there.",
    ]


def scenario_file(reader: Reader, *, with_world: bool) -> str:
    stages, schedule = stages_of(reader), reader.schedule
    scenario = replace(
        scenario_of(reader.state, with_world=with_world),
        stages=stages if with_world else [],
        premise=_page(reader, "premise") if with_world else "",
        house_rules=_page(reader, "rules"),
        autopilot=bool(schedule and schedule.close_when_ready and schedule.on_deadline == "publish"),
    )
    return write_scenario(scenario, with_world=with_world)


def _page(reader: Reader, thread: str) -> str:
    """Returns a page's public text. Its whispers name people who will not be in the next campaign."""
    post = visible_posts(reader, thread=thread, standing=Post.Standing.SHOWN).first()
    if post is None:
        return ""
    record = PostRecord.load(reader.campaign.pk, post.seq)
    return record.source(record.current[MAIN_TEXT], reader.state.viewer(None)).strip()
