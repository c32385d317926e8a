"""Index Card RPG: a d20 against one TARGET, and effort against hearts."""

from collections.abc import Mapping, Sequence

from engine.consequence import SetMaximum, Special, every
from engine.mechanics.sides import are_foes
from engine.names import matching, name_key, pick, tidy_name
from engine.ruleset import Ruleset
from engine.ruleset.house_rule import house_rules_in
from engine.rulesets.icrpg import (
    advancement,
    attacks,
    belongings,
    book_lists,
    circumstances,
    coin,
    creation,
    dying,
    effects,
    finds,
    harm,
    holdings,
    house_rules,
    lasting,
    mastery,
    movement,
    moves,
    portals,
    rounds,
    status,
    terms,
    unspent,
    uses,
)
from engine.rulesets.icrpg.circumstances import OUTDOORS, UNPOWERED, UNSAFE
from engine.rulesets.icrpg.effects import CAST
from engine.rulesets.icrpg.innovations import shifting, tools
from engine.rulesets.icrpg.tactics import TACTICS
from engine.rulesets.icrpg.terms import DYING, HEART, HEARTS, HP, TARGET, USUAL_TARGET
from engine.rulesets.icrpg.turn_order import order_of_play, order_so_far
from engine.rulesets.icrpg.verbs import VERBS, servants, wizards_lock
from engine.sheet import Budget, CreationStep, Reaction, SheetChoice
from engine.turn import Turn
from engine.world.character import Character
from engine.world.meter import Meter, MeterRule
from engine.world.move import Move
from engine.world.prepared import StageEntry
from engine.world.room import Room
from engine.world.state import State

# Kinds of entry that a character can be given.
_GIVEN = ("item", "spell", "ability", "life form", "reward")
# By the passive that each is about.
_REACTIONS = {
    "sacrifice": harm.SHIELD,
    "intervene": attacks.INTERVENE,
    "split": harm.BOND,
    "counters": effects.COUNTER,
    "trails": portals.WORMHOLE,
}


class Icrpg(Ruleset):
    title = "Index Card RPG"
    summary = "A d20 against one target, and effort against hearts, in Alfheim or aboard a Warp Shell."
    long_sheet = True
    money_label = "coin"
    rounds_a_minute = 1
    house_rules = house_rules_in(house_rules)
    base_stats = terms.BASE_STATS
    rare_stats = (terms.SUNDERED,)
    conditions = terms.CONDITIONS
    own_options = terms.OPTIONS
    scene_values = {TARGET: USUAL_TARGET, OUTDOORS: False, UNSAFE: False, UNPOWERED: False}
    sheet_fields = creation.FIELDS
    gm_stats = creation.GM_STATS
    reactions = (coin.STANDING_ORDER, *_REACTIONS.values())
    effects = effects.IcrpgEffects()
    hit_interrupts = (harm.guard,)
    tactics = TACTICS
    party_tactic = "fight"
    own_consequences = (*VERBS, *tools.CONSEQUENCES)
    gm_tools = (*tools.TOOLS, *wizards_lock.TOOLS)
    own_moves = (
        moves.Attack(),
        moves.Attempt(),
        moves.Check(),
        uses.Cast(),
        uses.UseEntry(),
        uses.Recover(),
        uses.Stabilize(),
        uses.Assist(),
        moves.Walk(),
        moves.Retreat(),
        uses.Aim(),
        uses.Hide(),
        uses.Trap(),
        moves.Regroup(),
        portals.StepThrough(),
    )

    def meters(self, state: State, character: Character) -> Sequence[MeterRule]:
        return [MeterRule(HP, max(character.stats[HEARTS] * HEART, 1))]

    def creation(self, state: State, character: Character) -> Sequence[CreationStep]:
        return list(creation.steps(state, character))

    def budgets(self, state: State, character: Character) -> Sequence[Budget]:
        return list(creation.budgets(character))

    def character_added(self, turn: Turn, character: Character) -> None:
        unspent.count(turn, character)
        creation.finish(turn, turn.sheet(character))

    def reactions_of(self, state: State, character: Character) -> Sequence[Reaction]:
        held = holdings.held(state, character)
        rules = every([rule for each in held for rule in (*each.passives, *each.lasting)])
        verbs = {rule.verb for rule in rules if isinstance(rule, Special)}
        return [coin.STANDING_ORDER, *(each for verb, each in _REACTIONS.items() if verb in verbs)]

    def sheet_choices(self, state: State, character: Character) -> Sequence[SheetChoice]:
        choices = (*unspent.choices(state, character), *advancement.choices(state, character))
        return [each for each in choices if each.options]

    def choose(self, turn: Turn, character: Character, choice: str, option: str) -> None:
        choose = unspent.choose if choice in unspent.picks_due(character) else advancement.choose
        choose(turn, character, choice, option)

    def item_named(self, typed: str) -> str:
        """What is not in the catalogue is plain gear."""
        name = tidy_name(typed, "item's name")
        return _names().get(name_key(name), name)

    def starting_item(self, typed: str) -> str:
        names = _names()
        loot = {
            key: name
            for key, name in names.items()
            if key not in book_lists.catalogue() or book_lists.catalogue()[key].kind == "item"
        }
        if name_key(typed) not in names and len(found := matching(typed, loot)) == 1:
            return names[found[0]]
        return names[pick(typed, names, "loot, spell or ability called")]

    def vet_gain(self, state: State, character: Character, item: str, count: int) -> None:
        belongings.vet_gain(state, character, item, count)

    def stance(self, state: State, character: Character) -> Mapping[str, str]:
        return status.stance_of(state, character)

    def particulars(self, state: State, character: Character) -> Mapping[str, str]:
        return status.particulars_of(state, character)

    def note_on(self, state: State, character: Character, name: str) -> str:
        return status.note_on(state, character, name)

    def figures(self, state: State, character: Character) -> Mapping[str, int]:
        return status.figures_of(state, character)

    def in_combat(self, state: State, character: Character) -> bool:
        return circumstances.in_combat(state, character)

    def initiative(self, turn: Turn, actors: list[Character]) -> list[Character]:
        return order_of_play(turn, actors)

    def expected_order(self, state: State, actors: list[Character]) -> list[Character]:
        return order_so_far(state, actors)

    def round_opening(self, turn: Turn, character: Character) -> None:
        rounds.open_round(turn, character)

    def has_turn(self, state: State, character: Character) -> bool:
        return character.has(DYING) or shifting.raises_target(character)

    def turn_begins(self, turn: Turn, actor: Character) -> None:
        rounds.begin_turn(turn, actor)

    def before_action(self, turn: Turn, actor: Character, move: Move | None) -> None:
        rounds.resist_disruption(turn, actor)

    def after_action(self, turn: Turn, actor: Character, moves: Sequence[Move | None]) -> None:
        turn.lift(actor, terms.DISRUPTED)
        lasting.lapse(turn, actor)

    def turn_passes(self, turn: Turn, character: Character) -> None:
        rounds.finish_turn(turn, character)

    def entered(self, turn: Turn, character: Character, room: Room) -> None:
        if not (character.is_npc or turn.setting_up):
            movement.put(turn, character, 0)

    def stage_begins(self, turn: Turn, stage: StageEntry) -> None:
        rounds.begin_stage(turn, stage)

    def round_ending(self, turn: Turn, present: Sequence[Character]) -> None:
        rounds.end_round(turn, present)

    def round_triggers(self, turn: Turn, present: Sequence[Character]) -> None:
        super().round_triggers(turn, present)
        for scene in sorted({each.scene for each in present}):
            shifting.shake(turn, scene)

    def round_tags(self, turn: Turn, character: Character) -> Sequence[str]:
        return [CAST] if (CAST, character.id) in turn.noted else []

    def meter_changed(self, turn: Turn, character: Character, before: Meter, after: Meter) -> None:
        if after.name == HP:
            dying.follow_hp(turn, character, before, after)

    def stat_changed(self, turn: Turn, character: Character, name: str) -> None:
        if name == terms.MASTERY:
            mastery.follow_points(turn, character)
        elif name == HEARTS:
            old, maximum = character.meter(HP).maximum, self.meters(turn.state, character)[0].maximum
            turn.do(SetMaximum(character.id, HP, maximum))
            harm.heal(turn, character, maximum - old)

    def items_changed(self, turn: Turn, character: Character) -> None:
        finds.note(turn, character)
        belongings.settle(turn, character)

    def handing_over(self, turn: Turn, giver: Character, taker: Character, item: str, count: int) -> None:
        if count == giver.items[item]:
            holdings.pass_on(turn, giver, taker, item)
        if not are_foes(giver, taker):
            turn.mark(taker, holdings.mark_of(holdings.FOUND, item), None)

    def condition_ended(self, turn: Turn, character: Character, name: str) -> None:
        lasting.forget(turn, character, name)
        servants.release(turn, character, name)
        portals.close_portal(turn, character, name)
        lasting.follow_end(turn, character, name)
        if name == DYING:
            turn.mark(character, dying.MIRACLES_LEFT, None)


def _names() -> dict[str, str]:
    given = {key: each.name for key, each in book_lists.catalogue().items() if each.kind in _GIVEN}
    return {**given, name_key(terms.HERO_COIN): terms.HERO_COIN}
