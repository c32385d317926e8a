"""Who may moderate a campaign's names, and what renaming or erasing one would do."""

from dataclasses import dataclass, field
from itertools import count

from django.http import Http404

from accounts.models import User
from engine.commands.rename import Rename
from engine.events import log
from engine.history.renaming.erasing import erasure
from engine.history.renaming.known_names import Kind, Named, is_in_catalogue, names_in, things_in
from engine.history.renaming.replacement import Replacement
from engine.names import did_you_mean, name_key, tidy_name
from engine.refusal import Forbidden, Refusal
from engine.ruleset.lookup import ruleset_named
from engine.world.audience import Viewer
from engine.world.state import State
from engine.world.viewer_filter import seen_by
from games.models import Campaign, Prose, Report
from games.reads.reader import reader_of, whole_state_of
from games.reads.reports import reporter_of
from games.store.logged_events import rows_that_may_hold

USUAL_NAME = "Nameless"
LONGEST_NAME = 200


@dataclass(frozen=True)
class Moderator:
    """A GM, or the site's admin, who sees only what the `report`'s sender could."""

    campaign: Campaign
    member: int | None
    viewer: Viewer
    report: Report | None = None

    @property
    def things(self) -> list[Named]:
        """The named things that the moderator sees, less names that survive only on a last-seen sheet."""
        state = whole_state_of(self.campaign)
        present = set(things_in(state))
        return [each for each in things_in(seen_by(self.viewer, state)) if each in present]

    @property
    def own_things(self) -> list[Named]:
        """The things that can be renamed, which is all but the items of the ruleset's catalogue."""
        ruleset = ruleset_named(self.campaign.ruleset)
        return [each for each in self.things if each.id or not is_in_catalogue(ruleset, each.name)]


@dataclass(frozen=True)
class NameChange:
    """A request to rename or erase a name. `kind` and `id` choose between things that share it."""

    name: str
    new_name: str = ""
    erase: bool = False
    kind: Kind | None = None
    id: int | None = None


@dataclass(frozen=True)
class Plan:
    """What a change of name would do. `rename` is None if nothing has the erased name any more."""

    old: str
    new: str
    rename: Rename | None
    erasure: Replacement | None = None
    # The longer names that hold the erased one, and the posts whose own words do.
    other_names: list[str] = field(default_factory=list)
    posts: list[int] = field(default_factory=list)


def moderator_of(user: User, campaign_id: int, report_id: int | None = None) -> Moderator:
    if report_id is None:
        reader = reader_of(user, campaign_id)
        reader.require_gm("rename or erase a name")
        return Moderator(reader.campaign, reader.member, reader.viewer)
    if not user.is_staff:
        raise Forbidden("Only the site's admin may act on a report.")
    report = Report.objects.select_related("campaign").filter(campaign=campaign_id, pk=report_id).first()
    if report is None:
        raise Http404("There is no such report on this campaign. It may have been settled.")
    return Moderator(report.campaign, None, reporter_of(report), report)


def plan_of(moderator: Moderator, asked: NameChange) -> Plan:
    state, typed = whole_state_of(moderator.campaign), tidy_name(asked.name, limit=LONGEST_NAME)
    things = _called(moderator.things, typed, asked)
    if asked.erase:
        return _plan_erasure(moderator, state, things[0] if things else None, typed, asked.new_name)
    if not things:
        hint = did_you_mean(typed, (each.name for each in moderator.things))
        raise Refusal(f"No character, room or item is called “{typed}”.{hint}")
    if len(things) > 1:
        raise Refusal(
            f"More than one thing is called {typed}. Choose it from the list, or give its kind or id."
        )
    rename = Rename(moderator.member, things[0], asked.new_name)
    return Plan(things[0].name, rename.replacement(state).new, rename)


def _called(things: list[Named], typed: str, asked: NameChange) -> list[Named]:
    found = [each for each in things if name_key(each.name) == name_key(typed)]
    found = found or [each for each in things if name_key(each.name).startswith(f"{name_key(typed)} (")]
    found = [each for each in found if each.id is not None and each.id == asked.id] or found
    return [each for each in found if each.kind == asked.kind] or found


def _plan_erasure(moderator: Moderator, state: State, thing: Named | None, typed: str, new: str) -> Plan:
    ever: set[str] = set()
    seen: set[str] = set()
    stem = typed.partition("(")[0].strip() or typed
    for row in rows_that_may_hold(moderator.campaign, stem, new.partition("(")[0].strip() or USUAL_NAME):
        names = set(names_in(log.read_body(row.body).event))
        ever |= names
        if moderator.viewer.sees(row.shown_to):
            seen |= names
    old = (
        thing.name if thing else min((each for each in seen if name_key(each) == name_key(typed)), default="")
    )
    if not old:
        raise Refusal(f"Nothing in this campaign has been called “{typed}”.{did_you_mean(typed, seen)}")
    new = new.strip() or _free_name(ever)
    change = erasure(state, old, new, ever)
    rename = Rename(moderator.member, thing, new) if thing else None
    if rename:
        rename.replacement(state)
    others = sorted(each for each in seen if name_key(each) != name_key(old) and change.in_text(each) != each)
    return Plan(old, change.new, rename, change, others, _posts_spelling(moderator, change))


def _free_name(ever: set[str]) -> str:
    """Returns an unused name of one word, so that it can replace a stat's name too."""
    words = {word for each in ever for word in name_key(each).split()}
    names = (f"{USUAL_NAME}{number if number > 1 else ''}" for number in count(1))
    return next(each for each in names if name_key(each) not in words)


def _posts_spelling(moderator: Moderator, change: Replacement) -> list[int]:
    """Returns the posts that contain the name in any version, action or roll label."""
    rows = Prose.objects.seen_by(moderator.viewer).filter(campaign=moderator.campaign)
    return sorted(
        {post for post, text in rows.values_list("post", "text").iterator() if post and change.is_in(text)}
    )
