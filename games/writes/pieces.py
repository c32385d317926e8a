"""Adding what a file holds to a campaign, and renaming what is prepared."""

from django.db import transaction
from msgspec.structs import replace

from accounts.models import User
from engine.commands.command import decide
from engine.commands.rename_prepared import RenamePrepared
from engine.commands.sparing_stages import SparingStages
from engine.events.names import Prepared
from engine.names import figure_key, name_key, tidy_name
from engine.scenario.adding import AddPieces
from engine.scenario.pieces import Pieces
from games.models import Trial
from games.store.wiki import wiki_of
from games.writes import wiki
from games.writes.adjustments import editing_world
from games.writes.announcing import announce
from games.writes.name_rows import follow_in_orders, follow_on_desk
from games.writes.narration import store_narration


@transaction.atomic
def add_pieces(user: User, campaign_id: int, pieces: Pieces) -> None:
    """Adds all of it or none. A new page is the GM's alone, and one that is replaced keeps its readers."""
    with editing_world(user, campaign_id) as (writer, member):
        stages = [
            replace(store_narration(writer, e), name=tidy_name(e.name, "stage's name")) for e in pieces.stages
        ]
        command = AddPieces(member, replace(pieces, stages=stages), writer.seeds, writer.next_seq)
        announce(writer, member, decide(writer.state, SparingStages(command)))
        pages = {
            name_key(each.title): each.id for each in wiki_of(writer.campaign).pages.values() if each.title
        }
    for page in pieces.pages:
        if key := pages.get(name_key(page.title)):
            wiki.edit_page(user, campaign_id, key, wiki.PageChange(text=page.text, folder=page.folder))
        else:
            wiki.write_page(
                user, campaign_id, wiki.PageChange(page.title, page.text, page.folder, audience=[])
            )


def rename(user: User, campaign_id: int, kind: Prepared, old: str, new: str) -> str:
    """Returns the name that it has now. With no `new` name, or the same, nothing is written."""
    if " ".join(new.split()) in ("", old) or (kind == "figure" and figure_key(new) == old):
        return old
    with editing_world(user, campaign_id) as (writer, member):
        command, before = RenamePrepared(member, kind, old, new), writer.state
        change = command.replacement(before)
        writer.do(command)
        if kind in ("entry", "figure"):
            follow_in_orders(writer, before, change)
        if kind == "stage":
            trials = Trial.objects.filter(campaign_id=campaign_id, stage=name_key(old))
            trials.update(stage=name_key(change.new))
        else:
            follow_on_desk(writer, before, change)
        return change.new
