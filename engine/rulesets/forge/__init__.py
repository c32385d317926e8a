"""Iconoclast, on the FORGE system: a d100 at or under a target, where higher is better."""

from collections.abc import Mapping, Sequence

from engine.dice.outcome import Modifier
from engine.ruleset import COMMON_CONDITIONS, Ruleset
from engine.ruleset.house_rule import house_rules_in
from engine.rulesets.forge import (
    athletics,
    countdowns,
    creation,
    devices,
    exertion,
    fighting,
    gear,
    hands,
    pools,
    powers,
    rounds,
    scene,
    status,
    stealth,
    sustaining,
    tongues,
    treatments,
    vertigo,
    wounds,
)
from engine.rulesets.forge import house_rules as departures
from engine.rulesets.forge.checks import Contest, Roll
from engine.rulesets.forge.drink import DRINKING
from engine.rulesets.forge.entries import ForgeEffects
from engine.rulesets.forge.genotypes import genotype_of
from engine.rulesets.forge.medicine import CARES, Treat
from engine.rulesets.forge.options import OPTIONS
from engine.rulesets.forge.rolling import onto_the_target
from engine.rulesets.forge.skills import BROAD_OF, POWERS, skill_named
from engine.rulesets.forge.spending import Buy, Improve
from engine.rulesets.forge.standing import USING
from engine.rulesets.forge.tactics import TACTICS
from engine.rulesets.forge.targets import REELING
from engine.rulesets.forge.treatments import EQUIPPED, MENDING, TREATING
from engine.rulesets.forge.verbs import VERBS
from engine.sheet import Budget, CreationStep
from engine.turn import Turn
from engine.world.character import Character
from engine.world.condition import Condition
from engine.world.meter import Meter, MeterRule
from engine.world.move import Move
from engine.world.room import Room
from engine.world.state import State
from engine.world.value import OptionValue

_PLAIN_CONDITIONS = (
    *(
        scene.FIGHTING,
        *exertion.PACES,
        exertion.SPRINTING,
        exertion.ASLEEP,
        exertion.SNEAKING,
        exertion.HIDING,
    ),
    *(
        DRINKING,
        REELING,
        EQUIPPED,
        MENDING,
        TREATING,
        *(each.leaves for each in CARES.values() if each.leaves),
    ),
    *(USING + name for broad, family in POWERS.items() for name in list(family)[1:] or [broad]),
)


class Forge(Ruleset):
    title = "Iconoclast"
    summary = (
        "Gene-altered misfits in the year 2100, on the FORGE system: roll d100 under a target, and roll high."
    )
    long_sheet = True
    money_label = "credits"
    modifier_help = "Added to the target, never the roll, so +20 makes it easier."
    base_stats = creation.BASE_STATS
    rare_stats = tuple(BROAD_OF)
    sheet_fields = creation.FIELDS
    scene_values = scene.VALUES
    house_rules = house_rules_in(departures)
    own_options = OPTIONS
    own_consequences = VERBS
    effects = ForgeEffects()
    tactics = TACTICS
    party_tactic = "unleash"
    roll_interrupts = (onto_the_target,)
    hit_interrupts = wounds.INTERRUPTS
    reactions = (fighting.DEFENDING, fighting.TUMBLING, wounds.SHRUGGING, vertigo.RESISTING)
    conditions = (
        *COMMON_CONDITIONS,
        *(Condition(name, stops=True) for name in (pools.COLLAPSED, pools.DEATHS_DOOR)),
        *map(Condition, _PLAIN_CONDITIONS),
    )
    own_moves = (
        *(Roll(), Contest(), fighting.Attack()),
        *(powers.UsePower(), powers.Afflict(), powers.Stop(), powers.Toggle(), Treat()),
        *(stealth.Sneak(), stealth.Hide(), stealth.Seek(), athletics.Pace(), hands.Draw()),
        *(athletics.Sprint(), athletics.SecondWind(), athletics.Carry(), athletics.Press()),
        *(athletics.Drink(), athletics.Sleep(), hands.Sheathe(), Buy(), Improve()),
    )

    def meters(self, state: State, character: Character) -> Sequence[MeterRule]:
        return pools.rules(state, character)

    def creation(self, state: State, character: Character) -> Sequence[CreationStep]:
        return list(creation.steps(state, character))

    def starting_stats(self, character: Character) -> Mapping[str, int]:
        genotype = genotype_of(character)
        return tongues.in_native_tongue(character, genotype.stats) if genotype else {}

    def rare_stat(self, typed: str) -> str | None:
        skill = skill_named(typed)
        return skill.name if skill else None

    def budgets(self, state: State, character: Character) -> Sequence[Budget]:
        return list(creation.budgets(state, character))

    def character_added(self, turn: Turn, character: Character) -> None:
        creation.outfit(turn, character)

    def item_named(self, typed: str) -> str:
        return gear.proper_name(typed, strict=False)

    def starting_item(self, typed: str) -> str:
        return gear.proper_name(typed, strict=True)

    def scene_value(self, name: str, value: OptionValue) -> OptionValue:
        return scene.kept(name, value)

    def stance(self, state: State, character: Character) -> Mapping[str, str]:
        return status.stance(state, character)

    def figures(self, state: State, character: Character) -> Mapping[str, int]:
        return {"speed": exertion.speed_of(character)}

    def particulars(self, state: State, character: Character) -> Mapping[str, str]:
        return status.particulars(character)

    def standing_modifiers(self, character: Character) -> tuple[Modifier, ...]:
        """Traits and conditions move the target, never the roll."""
        return ()

    def in_combat(self, state: State, character: Character) -> bool:
        return scene.in_combat(state, character)

    def initiative(self, turn: Turn, actors: list[Character]) -> list[Character]:
        return rounds.order_of_action(turn, actors)

    def round_opening(self, turn: Turn, character: Character) -> None:
        rounds.open_round(turn, character)

    def round_begins(self, turn: Turn) -> None:
        rounds.set_paces(turn)

    def before_action(self, turn: Turn, actor: Character, move: Move | None) -> None:
        rounds.begin_action(turn, actor, move)

    def round_ending(self, turn: Turn, present: Sequence[Character]) -> None:
        rounds.end_round(turn, present)

    def meter_changed(self, turn: Turn, character: Character, before: Meter, after: Meter) -> None:
        if after.name == pools.TRAUMA:
            pools.face_death(turn, character)
            if after.value <= 0 < before.value:
                pools.tell_of_dying(turn, turn.sheet(character))
                turn.lift(character, TREATING)
            if after.value < before.value and after.maximum == before.maximum:
                turn.lift(character, exertion.ASLEEP)
        elif after.name == pools.VITALITY and after.is_full and after.value > before.value:
            turn.mark(character, athletics.WINDED, None)
        sustaining.break_off(turn, turn.sheet(character))

    def stat_changed(self, turn: Turn, character: Character, name: str) -> None:
        if (sustaining.SHIFTING, character.id) not in turn.noted:
            pools.follow_attributes(turn, character)

    def items_changed(self, turn: Turn, character: Character) -> None:
        gear.forget_what_is_gone(turn, character)

    def handing_over(self, turn: Turn, giver: Character, taker: Character, item: str, count: int) -> None:
        gear.pass_on_wear(turn, giver, taker, item, count)

    def condition_ended(self, turn: Turn, character: Character, name: str) -> None:
        countdowns.forget(turn, character, name)
        sustaining.ended(turn, character, name)
        treatments.condition_ended(turn, character, name)
        if name == USING + vertigo.VERTIGO:
            vertigo.let_go(turn, character)
        elif name == devices.GREPPING:
            devices.search_ended(turn, character)
        elif name == exertion.ASLEEP:
            turn.lift(character, athletics.RESTING)

    def entered(self, turn: Turn, character: Character, room: Room) -> None:
        if not character.hidden:
            turn.lift(character, exertion.HIDING)
        sustaining.leave_behind(turn, character)
        vertigo.part(turn, turn.sheet(character))
