"""A GM's own entries as moves, and the tactics by which an NPC picks their targets."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial

from msgspec.structs import replace

from engine.consequence import TARGET, Consequence, Do, RemoveCondition, every
from engine.effects.holdings import holdings
from engine.effects.rules import rules_of
from engine.mechanics.sides import company, foes_still_up
from engine.moves.aiming import easiest_to_reach
from engine.moves.declared import declared_in
from engine.moves.entry_move import EntryMove, suits
from engine.moves.rule import MoveRule, Tactic
from engine.moves.walk import Walk
from engine.names import name_key
from engine.refusal import Refusal
from engine.world.character import Character
from engine.world.entry import CORE_KINDS, Entry, called
from engine.world.move import Move
from engine.world.state import State

# The tag of an entry that is never declared as a move.
TRIGGER_ONLY = "trigger only"

Chooser = Callable[[State, Character, Sequence[Character]], Character]


class OwnMove(EntryMove):
    """Its help tells its roll and its cost, since no rulebook does."""

    def __init__(self, entry: Entry) -> None:
        super().__init__(entry)
        vars(self).update(help=" ".join(filter(None, [entry.text, *terms_of(entry)])))

    def warnings(self, state: State, actor: Character, move: Move) -> Iterable[str]:
        return self.way_there(state, actor, move)

    def odds(self, state: State, actor: Character, move: Move) -> Fraction | None:
        try:
            return super().odds(state, actor, move)
        except Refusal:
            # The GM's roll may divide by a stat that is 0 on this sheet.
            return None

    def is_gone(self, state: State, actor: Character, target: Character) -> bool:
        """A foe who is down is gone, unless the game has rules for the condition that it is in."""
        if super().is_gone(state, actor, self._if_raised(target) if target.is_out else target):
            return True
        has_rules = all(each.tie for each in target.conditions.values() if each.stops)
        return self.passes_over(state, actor, target) and not has_rules

    def _if_raised(self, target: Character) -> Character:
        """The target without the conditions that this entry lifts, so that one who is dead can be named."""
        done = (each.consequence for each in self.use.effects if isinstance(each, Do) and each.on == TARGET)
        lifted = {each.name for each in done if isinstance(each, RemoveCondition)}
        left = {name: each for name, each in target.conditions.items() if name not in lifted}
        return replace(target, conditions=left)

    def passes_over(self, state: State, actor: Character, target: Character) -> bool:
        return self.use.aim == "foe" and target.is_down


# Entries never change but cannot be hashed, so each is known by its identity. Its move keeps it alive.
_MOVES: dict[int, OwnMove] = {}
MOVES_KEPT = 4_000


def _move_of(entry: Entry) -> OwnMove:
    """Made once, since reading one line of prose asks for a character's moves hundreds of times."""
    if (rule := _MOVES.get(id(entry))) is None:
        if len(_MOVES) > MOVES_KEPT:
            _MOVES.clear()
        rule = _MOVES[id(entry)] = OwnMove(entry)
    return rule


def terms_of(entry: Entry) -> Iterator[str]:
    """Sentences that say what is rolled and what is paid."""
    if (use := entry.use) is None:
        return
    if use.roll:
        needs = {"at_least": "at least", "at_most": "at most", "over": "over"}[use.needs]
        yield (
            f"Rolls {_spoken(use.roll)}"
            + (f", and needs {needs} {_spoken(use.against)}" if use.against else "")
            + "."
        )
    if use.costs:
        paid = (f"{_spoken(each.amount or 'no')} {each.name}" for each in use.costs)
        yield f"Costs {' and '.join(paid)}.".replace("level @power", "of the chosen level's")


def consequences_of(entry: Entry) -> Iterator[Consequence]:
    effects = (*(entry.use.effects if entry.use else ()), *every((*entry.passives, *entry.lasting)))
    return (each.consequence for each in effects if isinstance(each, Do))


def moves_in(state: State, actor: Character | None = None) -> tuple[MoveRule, ...]:
    """Every move of this campaign, and all that the actor has from a pack.

    The longest names come first, so that “heal” hides no “heal all”, and of two alike, the actor's own.
    """
    held = holdings(state, actor).entries.values() if actor else ()
    entries = _usable(state, {name_key(each.name): each for each in held if _is_added(state, each)})
    variants = {key: each for key, each in entries.items() if key != called(key)}
    listed = (variants | _entries(state) | entries).values()
    own = sorted(map(_move_of, listed), key=lambda rule: -rule.called.count(" "))
    return (*([Walk()] if actor and actor.at else []), *own, *declared_in(state).moves)


def own_move(state: State, name: str) -> OwnMove | None:
    entry = rules_of(state).entries(state).get(name)
    return _move_of(entry) if entry and _is_added(state, entry) and _usable(state, {name: entry}) else None


def as_told(move: Move) -> Move:
    """The move without the name of the stat block that it is from, which its witnesses may not know."""
    return Move(called(move.name), move.arguments, move.fallback, tuple(map(as_told, move.then)))


def own_tactics(state: State, npc: Character | None = None) -> Iterator[Tactic]:
    """For each aimed move of the campaign, and any that the NPC has from a pack or its stat block."""
    held = holdings(state, npc).entries.items() if npc else ()
    added = _usable(state, {key: each for key, each in held if _is_added(state, each)})
    for name, entry in (added | _entries(state) | added).items():
        if entry.use and entry.use.aim != "nobody":
            for word, (meaning, chooser) in CHOOSERS.items():
                yield Tactic(f"{name} {word}", meaning, partial(_choose, entry, chooser))


def _entries(state: State) -> dict[str, Entry]:
    moves = {name_key(each.name): each for each in rules_of(state).of_kind(state, "move")}
    return _usable(state, moves | state.own.all_entries)


def _is_added(state: State, entry: Entry) -> bool:
    """Whether it is the GM's or a pack's. The ruleset's own are used through its own moves."""
    key = name_key(entry.name)
    return key in state.own.all_entries or rules_of(state).catalogue.get(key) is not entry


def _usable(state: State, entries: dict[str, Entry]) -> dict[str, Entry]:
    """Where the ruleset has a move for using what one holds, that is the way to use the GM's too."""
    if not entries:
        return entries
    parameters = (each for rule in declared_in(state).moves for each in rule.parameters)
    only_moves = any(each.kind == "entry" for each in parameters)
    return {
        key: each
        for key, each in entries.items()
        if each.use
        and TRIGGER_ONLY not in each.tags
        and each.kind not in CORE_KINDS
        and (each.kind == "move" or not only_moves)
    }


def _spoken(formula: object) -> str:
    return (
        str(formula).replace("@target_", "the target's ").replace("@scene_", "the scene's ").replace("@", "")
    )


def _vigour(character: Character) -> int:
    # It is asked of every foe, and a generator takes four times as long.
    for each in character.meters.values():
        return each.value
    return 0


CHOOSERS: Mapping[str, tuple[str, Chooser]] = {
    "anyone": (
        "Takes each in turn.",
        lambda state, npc, some: some[(state.turn.number + npc.id) % len(some)],
    ),
    "weakest": ("Whoever has least of their first meter.", lambda state, npc, some: min(some, key=_vigour)),
    "strongest": ("Whoever has most of their first meter.", lambda state, npc, some: max(some, key=_vigour)),
}


def _choose(entry: Entry, chooser: Chooser, state: State, npc: Character) -> Move | None:
    """A foe who is down is left alone, and an ally who is down is not."""
    if npc.is_down:
        return None
    rule = OwnMove(entry)
    if rule.use.aim == "foe":
        seen = [
            each for each in foes_still_up(state, npc) if not each.at or npc.is_unseen or not each.is_unseen
        ]
        fit = easiest_to_reach(state, npc, entry, seen)
    elif rule.use.aim == "ally":
        fit = [each for each in (*company(state, npc), npc) if suits(rule.use, npc, each)]
    else:
        fit = [each for each in company(state, npc) if suits(rule.use, npc, each) and not each.is_down]
    return Move(rule.name, {TARGET: chooser(state, npc, fit).id}) if fit else None
