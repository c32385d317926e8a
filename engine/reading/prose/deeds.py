"""All that a character might do, each with the words that would point to it."""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from engine.consequence import ApplyCondition, ChangeMeter, Do, Special
from engine.effects.rules import rules_of
from engine.mechanics.sides import are_foes
from engine.moves.arguments import candidates, target_parameter
from engine.moves.entry_move import EntryMove
from engine.moves.own import moves_in
from engine.moves.rule import MoveRule, Parameter
from engine.names import name_key
from engine.reading.choices import offered_to
from engine.reading.prose.lexicon import group, kinds_of, lexicon, stem, wider, with_wider
from engine.reading.prose.words import SMALL_WORDS, Word, name_words, senses_of, words_of
from engine.refusal import Refusal
from engine.world.character import Character
from engine.world.entry import Entry
from engine.world.move import Move
from engine.world.state import State

# The key under which every mention of a character is found.
SOMEBODY = "somebody"
_FRIENDLY = frozenset({"heal", "stabilize", "assist"})
_HOSTILE = frozenset({"attack", "contest", "advance", "retreat", "attempt"})


@dataclass(frozen=True, slots=True)
class Clue:
    """A word that is found under `key` adds `strength` to evidence of this `kind`, once for each `part`.

    A key is a sense, or "=" and a stem.
    """

    key: str
    kind: str
    strength: float = 1
    part: str = ""


@dataclass(eq=False, slots=True)
class Deed:
    """A move with what it is made with, its `tool`, but with no target yet.

    A stage's choice has a `label`, and may have no move.
    """

    rule: MoveRule | None
    move: Move | None
    family: str
    tool: str = ""
    entry: Entry | None = None
    target: Parameter | None = None
    # Whom it is for: "foe", "ally" or "anyone".
    aim: str = ""
    # Its tool is the one that would be used if none were named.
    is_usual: bool = False
    label: str = ""
    sense: str = ""
    description: str = ""
    acts: set[str] = field(default_factory=set)
    clues: list[Clue] = field(default_factory=list)


def deeds_of(state: State, actor: Character) -> list[Deed]:
    deeds = [deed for rule in moves_in(state) for deed in _deeds_by(state, actor, rule)]
    deeds += [
        Deed(None, each.move, "choice", each.label, label=each.label) for each in offered_to(state, actor)
    ]
    shared = Counter(key for each in {deed.tool for deed in deeds} for key in _keys(name_words(each)))
    texts = {deed.description for deed in deeds}
    described = shared + Counter(key for each in texts for key in _keys(name_words(each)))
    for deed in deeds:
        deed.clues = [
            *_verb_clues(deed),
            *_tool_clues(deed, shared),
            *_entry_clues(deed, described),
            *_option_clues(deed),
        ]
    return deeds


def words_in_names(state: State, deeds: Sequence[Deed]) -> set[str]:
    names = {*(each.name for each in state.cast()), *(each.tool for each in deeds)}
    names |= {each.rule.name for each in deeds if each.rule}
    return {word.text for name in names for word in name_words(name)}


def _deeds_by(state: State, actor: Character, rule: MoveRule) -> Iterator[Deed]:
    target = target_parameter(rule)
    if isinstance(rule, EntryMove):
        if rule.entry.kind == "move" or rule.entry in rules_of(state).held(state, actor):
            yield _with_entry(Deed(rule, Move(rule.name), "", rule.entry.name, target=target), rule.entry)
        return
    sense = _sense_of(rule)
    kinds = with_wider([sense] if sense else [])
    aim = "ally" if kinds & _FRIENDLY else "foe" if kinds & _HOSTILE else "anyone"
    tools = [each for each in rule.parameters if each.is_needed and each.kind not in ("character", "number")]
    tools = tools[:1] or [
        each for each in rule.parameters if each.word == "with" and each.kind != "character"
    ]
    usual = _usual(state, actor, rule, tools)
    found, entries = False, rules_of(state).entries(state)
    for parameter in tools:
        offered = rule.offered(state, actor, parameter)
        names = candidates(state, actor, parameter)
        if parameter.kind == "phrase":
            offered = [
                *(offered or ()),
                *(each for each in parameter.choices if rule.reads(state, parameter, each)),
            ]
            offered = list({name_key(str(each)): each for each in reversed(offered)}.values())
        values = [*(names if offered is None else offered), *filter(None, [usual.get(parameter.name)])]
        for value in dict.fromkeys(values):
            if parameter.kind == "room" and value == actor.room:
                continue
            found, name = True, names.get(value, str(value))
            family = _family(parameter)
            move = Move(rule.name, {parameter.name: name_key(name) if parameter.kind == "phrase" else value})
            deed = Deed(
                rule, move, family, name, None, target, aim, usual.get(parameter.name) == value, sense=sense
            )
            entry = entries.get(name_key(name)) if parameter.kind == "entry" else None
            deed.description = entry.text if entry else ""
            yield _with_entry(deed, entry) if entry and parameter.is_needed else deed
    if not found and not any(each.is_needed for each in tools):
        yield Deed(rule, Move(rule.name), "plain", target=target, aim=aim, is_usual=True, sense=sense)


def _family(parameter: Parameter) -> str:
    """Deeds of one family are spoken of alike, and so share their weights."""
    if parameter.kind in ("item", "entry") or not parameter.is_needed:
        return "gear" if parameter.is_needed else "weapon"
    return "room" if parameter.kind == "room" else "stat"


def _sense_of(rule: MoveRule) -> str:
    """The act that a move's name stands for."""
    if rule.name in group("acts"):
        return rule.name
    named = [words_of(each)[0].senses & group("acts") for each in (rule.name, *rule.aliases)]
    votes = Counter(sense for each in named for sense in sorted(each))
    return votes.most_common(1)[0][0] if votes else ""


def _usual(
    state: State, actor: Character, rule: MoveRule, tools: Sequence[Parameter]
) -> dict[str, int | str]:
    if not tools or tools[0].is_needed:
        return {}
    target = target_parameter(rule)
    foe = next(
        (each for each in state.cast() if are_foes(actor, each) and not rule.is_gone(state, actor, each)),
        actor,
    )
    try:
        return rule.in_full(state, actor, Move(rule.name, {target.name: foe.id} if target else {})).arguments
    except Refusal:
        return {}


def _with_entry(deed: Deed, entry: Entry) -> Deed:
    aim = entry.use.aim if entry.use else "nobody"
    things = with_wider(sense for each in name_words(entry.name) for sense in each.senses & group("things"))
    is_weapon = aim == "foe" and entry.kind != "spell" and (entry.kind == "item" or "weapon" in things)
    deed.entry, deed.aim, deed.description = entry, aim, entry.text
    if isinstance(deed.rule, EntryMove) or entry.kind == "spell":
        is_weapon = is_weapon and entry.kind != "spell"
    else:
        # Where the game has a move for attacking, to use a weapon is to do something else with it.
        is_weapon = False
    deed.family = "weapon" if is_weapon else "spell" if entry.kind == "spell" else "ability"
    if aim == "nobody" and not (deed.target and deed.target.is_needed):
        deed.target = None
    return deed


def _keys(words: Sequence[Word]) -> set[str]:
    return {key for each in words for key in (f"={stem(each.text)}", *_meanings(each))}


def _meanings(word: Word) -> set[str]:
    return word.senses - group("grammar") - {"other", "talk", "muse", "semi", "flurry", "timer", "together"}


def _verb_clues(deed: Deed) -> Iterator[Clue]:
    if deed.rule and not isinstance(deed.rule, EntryMove):
        for name in (deed.rule.name, *deed.rule.aliases):
            if " " not in name:
                yield Clue(f"={stem(name)}", "verb_named")
    senses = [deed.sense] if deed.sense else []
    if deed.entry:
        senses = ["cast" if deed.entry.kind == "spell" else "use"] if deed.sense != "stop" else senses
        if deed.aim == "foe" and deed.sense != "stop":
            yield from (Clue(each, "verb_kind") for each in kinds_of("attack"))
            yield Clue("attack", "verb_wide")
    for sense in senses:
        yield Clue(sense, "verb")
        yield from (Clue(each, "verb_kind") for each in kinds_of(sense) - {sense})
        yield from (Clue(each, "verb_wide") for each in wider(sense))


def _option_clues(deed: Deed) -> Iterator[Clue]:
    """“Full auto on the drone” has no verb, and “one for the sniper” has only a target."""
    if deed.target and deed.aim != "nobody":
        yield Clue(SOMEBODY, "somebody")
    for parameter in deed.rule.parameters if deed.rule else ():
        if parameter.kind in ("flag", "number") and parameter.name in lexicon().senses:
            yield Clue(parameter.name, f"option_{parameter.kind}")


def _tool_clues(deed: Deed, shared: Counter[str]) -> Iterator[Clue]:
    words = name_words(deed.tool)
    for word in words:
        literal, share = f"={stem(word.text)}", 1 / len(words)
        is_thing = bool(word.senses & group("things"))
        yield Clue(literal, "name", share, word.text)
        yield Clue(literal, "name_or_sense", share, word.text)
        yield Clue(literal, "name_alone", 1 / shared[literal])
        for size in range(4, len(word.text)):
            yield from (Clue(f"={each}", "name_piece") for each in (word.text[:size], word.text[-size:]))
        for sense in _meanings(word) & _groups_for(deed, is_thing):
            yield Clue(sense, "name_or_sense", share, word.text)
            yield Clue(sense, "sense_alone", 1 / shared[sense])
            if sense in group("acts"):
                deed.acts.add(sense)
                yield Clue(sense, "name_act")
            if sense in group("things") and deed.family != "spell":
                yield from _thing_clues(deed, sense)
    for first, second in itertools.pairwise(words):
        joined = f"={stem(first.text + second.text)}"
        for kind in "name", "name_or_sense":
            yield from (Clue(joined, kind, 1 / len(words), each.text) for each in (first, second))
        yield Clue(joined, "name_alone")


def _groups_for(deed: Deed, is_thing: bool) -> frozenset[str]:
    """The senses that a word of its tool's name can have. A Fire Axe is not shot."""
    if deed.family == "room":
        return group("places")
    if deed.family == "stat":
        return group("options") | group("things") | (group("acts") if deed.sense != "check" else frozenset())
    is_plain_thing = deed.family in ("weapon", "gear") and any(
        e.senses & group("things") for e in name_words(deed.tool)
    )
    if is_plain_thing:
        return group("things") | (frozenset() if is_thing else group("magic"))
    return group("things") | group("magic") | group("acts") | group("people") | group("places")


def _thing_clues(deed: Deed, sense: str) -> Iterator[Clue]:
    for step, kind in enumerate((sense, *wider(sense))):
        if step:
            yield Clue(kind, "thing_wide", 1 / step)
        if step == 1 and kind not in ("weapon", "melee_weapon"):
            yield from (Clue(each, "thing_like") for each in kinds_of(kind) - {sense})
        for order, act in enumerate(lexicon().senses[kind].does):
            if act in group("acts") and kind != "weapon":
                deed.acts.add(act)
            if act not in ("attack", "strike"):
                yield Clue(act, "thing_does", 1 / (1 + step / 4 + order / 4))
            elif act == "strike":
                yield Clue(act, "thing_does", 0.6)
                yield from (Clue(each, "thing_does", 0.3) for each in ("stab", "slash", "smash"))


def _entry_clues(deed: Deed, shared: Counter[str]) -> Iterator[Clue]:
    """From its description, and from what its rules do."""
    if deed.sense == "stop":
        return
    for word in name_words(deed.description):
        if word.text not in SMALL_WORDS and not word.text.isdecimal() and len(word.text) > 2:
            literal = f"={stem(word.text)}"
            yield Clue(literal, "text", 0.5 / shared[literal], word.text)
            for sense in _meanings(word):
                yield Clue(sense, "text_sense", 0.5 / shared[sense], sense)
    for effect in deed.entry.use.effects if deed.entry and deed.entry.use else ():
        consequence = effect.consequence if isinstance(effect, Do) else None
        if isinstance(consequence, ChangeMeter) and not str(consequence.amount).startswith("-"):
            yield Clue("heal", "effect")
        names = (
            [consequence.name]
            if isinstance(consequence, ApplyCondition)
            else [effect.verb]
            if isinstance(effect, Special)
            else []
        )
        for word in (word for name in names for word in name_words(name)):
            yield Clue(f"={stem(word.text)}", "effect")
            yield from (
                Clue(each, "effect")
                for each in senses_of(word.text)
                & (group("acts") | group("magic")) - kinds_of("attack") - {"other", "use", "cast", "go"}
            )
