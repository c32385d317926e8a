"""Units: risky tasks, a Purpose, and Soul Powers that never fail but strain the system."""

from collections.abc import Sequence
from fractions import Fraction

from engine.dice.outcome import Modifier
from engine.effects.rules import EffectRules
from engine.refusal import Refusal
from engine.ruleset import COMMON_CONDITIONS, Ruleset
from engine.ruleset.house_rule import house_rules_in
from engine.ruleset.options import Option
from engine.rulesets.units import house_rules as house
from engine.rulesets.units.soul import MAX_STRAIN, SHUTDOWN, STRAIN, SoulPower
from engine.rulesets.units.tasks import PurposeTask, Task
from engine.sheet import SheetField
from engine.turn import Turn
from engine.world.action import Action
from engine.world.character import Character
from engine.world.condition import Condition
from engine.world.meter import Meter, MeterRule
from engine.world.move import Move
from engine.world.state import State


class _Effects(EffectRules):
    def life_meter(self, character: Character) -> str | None:
        """Shedding Strain is no harm, so it is the first meter that the GM adds."""
        return next((name for name in character.meters if name != STRAIN), None)


class Units(Ruleset):
    title = "Units"
    summary = "Tasks may fail, less often within your Purpose. Soul never fails, but it strains your systems."
    house_rules = house_rules_in(house)
    status_heading = "Unit Data"
    whisper_label = "Telepathy"
    modifier_help = "Percentage points on the chance of failure, so −10 makes a task safer."
    effects = _Effects()
    own_moves = (Task(), PurposeTask(), SoulPower())
    conditions = (*COMMON_CONDITIONS, Condition(SHUTDOWN, stops=True))
    own_options = (
        Option("shutdown_turns", 3, "Turns lost to a Forced Shutdown", bounds=(1, 100)),
        Option("strain_recovery", 0, "Strain shed in a turn with no Soul Power", bounds=(0, MAX_STRAIN)),
    )
    sheet_fields = (
        SheetField("purpose", "text", "Purpose", "What this unit was made for, in a few words."),
        SheetField(
            "traits",
            "traits",
            "Multiversal Traits",
            house.TRAITS.mark(
                "One a line, with its change to the chance of failure: “Lucky -5”, “Tall -20 when applied”."
            ),
        ),
    )

    def meters(self, state: State, character: Character) -> Sequence[MeterRule]:
        return (MeterRule(STRAIN, MAX_STRAIN, start=0),)

    def free_text(self, turn: Turn, actor: Character, action: Action) -> None:
        """Anything that a unit tries is a risky task, until the GM rules otherwise."""
        Task().perform(turn, actor, Move(Task.name))

    def free_text_odds(self, state: State, actor: Character) -> Fraction | None:
        return Task().odds(state, actor, Move(Task.name))

    def standing_modifiers(self, character: Character) -> tuple[Modifier, ...]:
        """Traits and influences move the chance of failure, never the roll."""
        return ()

    def meter_changed(self, turn: Turn, character: Character, before: Meter, after: Meter) -> None:
        if (
            after.name == STRAIN
            and after.is_full
            and after.value >= before.value
            and not character.has(SHUTDOWN)
        ):
            turn.apply(character, SHUTDOWN, turns=int(turn.options["shutdown_turns"]))

    def condition_ended(self, turn: Turn, character: Character, name: str) -> None:
        if name == SHUTDOWN:
            turn.set_meter(character, STRAIN, 0)

    def upkeep(self, turn: Turn, character: Character) -> None:
        recovery = int(turn.options["strain_recovery"])
        if (
            recovery
            and turn.pool(character, STRAIN).value
            and (character.id, SoulPower.name) not in turn.moves_made
        ):
            turn.change(character, STRAIN, -recovery)

    def check_whisper(self, state: State, sender: Character | None, recipients: Sequence[Character]) -> None:
        """Telepathy has any range and no cost, but needs a unit that is running."""
        if sender and sender.has(SHUTDOWN):
            raise Refusal(
                house.TELEPATHY.mark(f"{sender.name} is in Forced Shutdown and cannot use Telepathy.")
            )
