"""Renaming a character, a room or an item from now on, with whatever refers to it by name."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from engine.commands.command import unique_name
from engine.commands.staging.vetting import vet_stages
from engine.consequence import ChangeItems, HandOver
from engine.events import Fact, screen
from engine.events.names import PreparedRenamed, Renamed
from engine.history.renaming.changes import facts_between
from engine.history.renaming.fields import NAMED_IN, TYPED_LINES
from engine.history.renaming.figures import with_uses_renamed
from engine.history.renaming.known_names import (
    Named,
    is_in_catalogue,
    names_in,
    structs_in,
    things_in,
    without_figures,
    words_of_the_rules,
)
from engine.history.renaming.replacement import Replacement
from engine.history.renaming.short_forms import with_short_forms
from engine.names import matching, name_key, tidy_name
from engine.refusal import Refusal, is_allowed
from engine.ruleset.lookup import ruleset_named
from engine.turn import Turn
from engine.world.audience import GM_ONLY
from engine.world.entry import Cost
from engine.world.prepared import StageEntry
from engine.world.state import State

# An item that is one of the GM's entries lends its name to a move, and to conditions and timers.
_LENT_TO = frozenset(
    {
        *("OwnRules.entries", "OwnRules.hidden_entries", "Character.conditions", "Character.traits"),
        *("Move.name", "Timer.name", "ApplyCondition.name", "RemoveCondition.name"),
    }
)


class Rename(Struct, frozen=True):
    """Renames a thing from now on. The caller checks who may, since the site's admin is no member."""

    by: int | None
    thing: Named
    typed: str

    def decide(self, state: State) -> list[Fact]:
        change = self.replacement(state)
        noted = Renamed(self.by, change.new, self.thing.id, change.old if self.thing.id is None else "")
        return [Fact(noted, GM_ONLY), *_renamed(state, self.thing, change)]

    def replacement(self, state: State) -> Replacement:
        thing = self.thing
        taken = (each.name for each in _rivals(state, thing))
        if thing.kind == "item":
            old, new = _item_names(state, thing.name, self.typed)
            entries = state.own.all_entries.keys() - {name_key(thing.name)}
            unique_name(thing.name.replace(old, new, 1), "thing", [*taken, *entries])
        else:
            old, new = thing.name, unique_name(self.typed, thing.kind, taken)
        if old == new:
            raise Refusal("That is its name already. Type the new one.")
        return _sparing_other_names(state, thing, old, new)


def rename_again(turn: Turn, renames: Iterable[Renamed | PreparedRenamed]) -> None:
    """Redoes the renames of characters and items that a retcon has gone back past."""
    for each in _of_characters_and_items(renames):
        with suppress(Refusal):
            if thing := _thing_of(turn.state, each):
                old = each.old or thing.name
                unique_name(each.new, thing.kind, (e.name for e in _rivals(turn.state, thing) if e.id))
                turn.add_all(
                    _renamed(turn.state, thing, _sparing_other_names(turn.state, thing, old, each.new))
                )


def _of_characters_and_items(renames: Iterable[Renamed | PreparedRenamed]) -> Iterator[Renamed]:
    """An entry's rename is among them if it began from a name that an item's rename gave."""
    given = set()
    for each in renames:
        if isinstance(each, Renamed) or (each.kind == "entry" and name_key(each.old) in given):
            given.add(name_key(each.new))
            yield each if isinstance(each, Renamed) else Renamed(each.by, each.new, None, each.old)


def _thing_of(state: State, renamed: Renamed) -> Named | None:
    if renamed.thing is None:
        return Named("item", renamed.old)
    character = state.characters.get(renamed.thing)
    # A room's name is part of the GM's preparation, which a retcon keeps.
    return Named("character", character.name, character.id) if character else None


def _rivals(state: State, thing: Named) -> Iterator[Named]:
    for each in things_in(state):
        is_retired = each.kind == "character" and state.characters[each.id or 0].retired
        is_itself = (each.id, name_key(each.name)) == (thing.id, name_key(thing.name))
        if each.kind == thing.kind and not is_retired and not is_itself:
            yield each


def _item_names(state: State, item: str, typed: str) -> tuple[str, str]:
    """Returns an item's old name and its new, without any figures that the ruleset reads from brackets."""
    ruleset = ruleset_named(state.ruleset)
    if is_in_catalogue(ruleset, item):
        raise Refusal(
            f"{item} is in the catalogue of {ruleset.title}, and the rules know it only by that name. "
            "Take it away and give an item of your own instead."
        )
    old = without_figures(ruleset, item)
    new = tidy_name(typed, "item's name").removesuffix(item.removeprefix(old)).strip()
    whole = tidy_name(item.replace(old, new, 1), "item's name")
    if is_in_catalogue(ruleset, new):
        raise Refusal(f"{new} is in the catalogue of {ruleset.title}. Choose another name.")
    if is_in_catalogue(ruleset, whole) or name_key(ruleset.item_named(whole)) != name_key(whole):
        raise Refusal(
            f"The rules would take that for their own {ruleset.item_named(whole)}. Choose another name."
        )
    if without_figures(ruleset, whole) != new:
        raise Refusal("A new name cannot change an item's figures. Type it without the brackets.")
    return old, new


def _sparing_other_names(state: State, thing: Named, old: str, new: str) -> Replacement:
    """Returns a replacement that leaves longer names alone, so renaming Rope spares Rope Ladder."""
    cues = (f"stage {each.name} begins" for each in state.screen.plot.stages.values())
    others = {*names_in(state), *words_of_the_rules(state), *cues, new}
    return Replacement(old, new, sparing=(each for each in others if name_key(each) != name_key(thing.name)))


def _renamed(state: State, thing: Named, change: Replacement) -> list[Fact]:
    is_entry = thing.kind == "item" and name_key(thing.name) in state.own.all_entries
    fields = NAMED_IN[thing.kind] | _LENT_TO if is_entry else NAMED_IN[thing.kind]
    if thing.kind == "item" and name_key(change.new) in state.own.all_entries and not is_entry:
        # A retcon has kept the entry's new name, and brought back sheets with the old one.
        fields |= {each for each in _LENT_TO if not each.startswith("OwnRules")}
    is_of_an_entry = thing.kind == "item" and fields != NAMED_IN["item"]
    after = (
        with_uses_renamed(state, thing.name, thing.name.replace(change.old, change.new, 1))
        if is_of_an_entry
        else state
    )
    after = _with_own_name(change.in_struct(after, fields), thing, change.new)
    if thing.kind == "item":
        after = _with_short_item_names(state, after, thing, change)
    return facts_between(state, _with_stages_mended(after, change))


def _with_own_name(state: State, thing: Named, new: str) -> State:
    key = thing.id
    if key is None:
        return state
    if thing.kind == "character":
        return state.with_character(replace(state.characters[key], name=new))
    if state.rooms[key].name == thing.name:
        return replace(state, rooms={**state.rooms, key: replace(state.rooms[key], name=new)})
    return screen.RoomSecretsSet(key, replace(state.screen.room_secrets[key], true_name=new)).apply(state)


def _with_short_item_names(before: State, after: State, thing: Named, change: Replacement) -> State:
    """Also renames the item where a stored line has only part of its name, as in `loses potion`."""
    items = {each.name: each.name for each in things_in(before) if each.kind == "item"}
    names = set(names_in((after.screen, after.own)))
    for short in sorted(set(_items_taken((after.screen, after.own)))):
        if matching(short, items) == [thing.name] and not matching(short, {0: change.new}):
            shortened = Replacement(short, change.new, sparing=(*names, change.new))
            after = shortened.in_struct(after, {"ChangeItems.name", "HandOver.name", "Cost.name"})
    return after


def _items_taken(value: object) -> Iterator[str]:
    for each in structs_in(value):
        is_lost = isinstance(each, ChangeItems) and str(each.amount).startswith("-")
        if (is_lost or isinstance(each, HandOver | Cost)) and (name := getattr(each, "name", None)):
            yield name


def _with_stages_mended(after: State, change: Replacement) -> State:
    for key, stage in after.screen.plot.stages.items():

        def works(mended: StageEntry, key: str = key, state: State = after) -> bool:
            return is_allowed(vet_stages, screen.StageSet(key, mended).apply(state), {key: key})

        mended = with_short_forms(
            change, stage, lambda each, typed: each.in_struct(typed, TYPED_LINES), works
        )
        after = screen.StageSet(key, mended).apply(after)
    return after
