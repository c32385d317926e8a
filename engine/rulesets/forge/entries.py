"""How catalogue entries work in this game: a roll is a skill's d100, and these are its passives."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from engine.effects.play import Play
from engine.effects.rules import EffectRules
from engine.effects.situation import Situation
from engine.effects.standing import CORE_PASSIVES, Passive, Standing
from engine.names import name_key
from engine.reading.entries import read_catalogue
from engine.rulesets.forge import devices, gear, rolling
from engine.rulesets.forge.asks import KEYLESS, LOCK, Ask, read_modifiers
from engine.rulesets.forge.pools import META, SUMS, TRAUMA
from engine.rulesets.forge.scales import DISTANCE
from engine.rulesets.forge.skills import ATTRIBUTES, BROAD_OF, POWERS, level, skill_named
from engine.rulesets.forge.standing import in_use, noted
from engine.rulesets.forge.targets import ATTACK, DEFENCE, INWARD, target_for
from engine.world.character import Character
from engine.world.entry import Entry, Use
from engine.world.state import State

POWER = "power"
# The victim of an entry with this tag answers it with a mental defence.
MENTAL = "mental"
# A play's tag that carries the modifiers typed with its move.
WITH = "with "
_KINDS_OF_HARM = ("missile", gear.FIREARM, "poison", "fall", "throw")
_POWER_NAMES = tuple(name for family in POWERS.values() for name in family)


class ForgeEffects(EffectRules):
    has_own_ranges = True
    kinds = ("move", POWER, "item")
    tags = frozenset({*BROAD_OF, LOCK, KEYLESS, ATTACK, DEFENCE, "blunted", *_KINDS_OF_HARM})

    passives = {
        **CORE_PASSIVES,
        "upkeep": Passive("Meta for each unit after the first.", needs_amount=True),
        "bonus": Passive("On targets. Its “if” may name a skill, “attack” or “defence”.", needs_amount=True),
        "raises": Passive("Attributes, while it is sustained.", words=tuple(ATTRIBUTES), needs_amount=True),
        "stretches": Passive(
            "A pool and its maximum, while it is sustained.", words=tuple(SUMS), needs_amount=True
        ),
        "limb": Passive("A natural weapon, and its multiplier.", words=gear.LIMBS[2:], needs_amount=True),
        "armour": Passive("All over, and it never wears.", (), True, is_about_harm=True),
        "feeds": Passive("Damage dealt becomes Vitality, up to this in all.", needs_amount=True),
        "defers": Passive("So much of each hit waits until it ends.", (), True, is_about_harm=True),
        "shrugs": Passive("Rolls Ignorance against a hit.", is_about_harm=True),
        "searches": Passive("Grep's kilobytes a second.", needs_amount=True),
        "zeroes": Passive("The target is 0."),
        "forbids": Passive("The skill cannot be used."),
        "ignores darkness": Passive("Poor light costs nothing."),
        "senses the unseen": Passive("Defends against a concealed attacker."),
        "holds nothing": Passive("Cannot use a weapon."),
        "barely speaks": Passive("The sheet says so."),
    }

    @cached_property
    def catalogue(self) -> Mapping[str, Entry]:
        return {**read_catalogue("forge", Path(__file__).with_name("powers.toml")), **gear.catalogue()}

    def held(self, state: State, character: Character) -> Sequence[Entry]:
        """A listed power is had by its skill, and a thing while it is not worn out."""
        entries = self.entries(state)
        keys = [each for each in character.stats if each in _POWER_NAMES and level(character, each)]
        keys += [each for each in character.traits if each not in _POWER_NAMES]
        things = [entry for _, entry in gear.carried(state, character)]
        return [entries[key] for key in keys if key in entries] + [e for e in things if e.kind != POWER]

    def under(self, state: State, character: Character) -> Sequence[Entry]:
        return in_use(state, character)

    def as_seen_by(self, state: State, standing: Standing, situation: Situation) -> Situation:
        return replace(situation, numbers={**situation.numbers, **_numbers(standing)})

    def triggered(self, play: Play, standing: Standing, after: Iterable[str]) -> bool:
        play.numbers.update(_numbers(standing))
        return True

    def life_meter(self, character: Character) -> str:
        return TRAUMA

    def is_own_roll(self, roll: str) -> bool:
        return roll in ATTRIBUTES or skill_named(roll) is not None

    def vet(self, state: State, entry: Entry, situation: Situation) -> None:
        if entry.use and self.is_own_roll(entry.use.roll):
            rolling.vet(state, situation.user, ask_of(entry.use, situation))

    def roll(self, play: Play, use: Use) -> bool:
        """It also leaves "affordable", the less of the roll and the Meta in hand, and any "kilobytes"."""
        if not self.is_own_roll(use.roll):
            return super().roll(play, use)
        turn, victim, resisted = play.turn, play.target, 0
        ask = ask_of(use, play.situation())
        rolled = rolling.attempt(turn, play.user, ask, play.entry.name)
        if 0 < rolled < _least_roll(play.entry, ask) and turn.verdict is None:
            turn.narrate(f"{play.user.name}'s {play.entry.name} falls short of the device.", play.user)
            rolled = 0
        if rolled and victim and MENTAL in play.entry.tags and turn.verdict is None:
            resisted = rolling.react(turn, victim, rolling.mental_defence(victim), "mental defence")
        margin = rolling.margin(turn.state, rolled, resisted)
        affordable = min(rolled, play.user.meters[META].value)
        play.numbers.update(total=rolled, natural=rolled, margin=margin, affordable=affordable)
        play.numbers["kilobytes"] = ask.kilobytes
        play.tags.update(["blunted"] if resisted else [])
        return bool(margin)

    def odds(self, state: State, entry: Entry, use: Use, situation: Situation) -> Fraction | None:
        if not self.is_own_roll(use.roll):
            return super().odds(state, entry, use, situation)
        victim = situation.target if MENTAL in entry.tags else None
        resists = rolling.reaction_target(state, victim, rolling.mental_defence(victim)) if victim else 0
        ask = ask_of(use, situation)
        too_low = rolling.odds(state, _least_roll(entry, ask) - 1)
        odds = rolling.odds(state, target_for(state, situation.user, ask).number, resists)
        return max(odds - too_low, Fraction(0))


def _least_roll(entry: Entry, ask: Ask) -> int:
    return devices.least_roll(ask) if devices.REACHES_BY_ITS_ROLL in entry.tags else 0


def _numbers(standing: Standing) -> dict[str, int]:
    holder, entry = standing.holder, standing.entry
    return {"strength": noted(holder, entry, "strength"), "level": level(holder, name_key(entry.name))}


def ask_of(use: Use, situation: Situation) -> Ask:
    typed = " ".join(each.removeprefix(WITH) for each in situation.tags if each.startswith(WITH))
    ask, skill = read_modifiers(typed) or Ask(), skill_named(use.roll)
    if devices.REACHES_BY_ITS_ROLL in situation.tags:
        # Its own range takes the place of the penalty for distance.
        steps = (replace(e, amount=max(e.amount, 0)) if e.kind == DISTANCE else e for e in ask.steps)
        ask = replace(ask, steps=tuple(steps))
    if skill is None:
        return Ask(attributes=(name_key(use.roll),), steps=ask.steps)
    return ask.of(skill, *([INWARD] if skill.is_power else []))
