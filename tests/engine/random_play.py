"""Plays any ruleset at random, with every command and ruling, sensible or not."""

from contextlib import suppress
from random import Random

from engine.commands.adjust import Adjust, CallForRoll, Give, SetReactions
from engine.commands.campaign import ChangeCampaign, Join
from engine.commands.cast import AddCharacter, ClaimCharacter, RetireCharacter
from engine.commands.npcs import SetPlan
from engine.commands.rooms import RemoveDoor, RemoveRoom, SetDoor, SetRoom
from engine.commands.scenes import ChangeScene, MergeScenes, MoveToScene, SplitScene
from engine.commands.sheets import DefineMeter, DefineStat, RemoveMeter, RemoveStat
from engine.commands.turn import CloseTurn, DeclareAction, ResolveNow, SendBack, WithdrawAction
from engine.consequence import ChangeItems
from engine.dice.outcome import Modifier
from engine.reading.composer import available_moves
from engine.reading.consequences.lines import read_consequences
from engine.reading.move_writing import move_text
from engine.reading.moves import read_move
from engine.refusal import Refusal
from engine.ruleset.lookup import ruleset_named
from engine.turn.rulings import Call, Change, Check, Ruling, Rulings, Step, action_key
from engine.world.audience import only
from engine.world.meter import MeterRule, Regeneration, Threshold
from tests.engine.table import GM, Table

LINES = (
    """
{who} grit -1d6; {who} grit +3; {who} grit = 0; {who} max grit = 1d8; {who} stat luck = 2; {who} luck -1
{who} is stunned for 1; {who} is blessed for 1d3 (+2); {who} is not stunned; {who} is asleep (cannot act)
{who} is not asleep; {who} gains 2 Rope; {who} loses 1 Rope; {who} gains 1d6 money
{who} gives 1 Rope to {name}
{who} trait Lucky -5; {who} loses trait Lucky; {who} moves to {room}; {name} moves to {room}; hide {name}
reveal {name}; reveal room {room} to {who}; hide room {room} from {who}; reveal door {door} for {who}
hide door {door} from {who}; lock {door}; unlock {door}; noise 2 in {room}; noise 1; time passes 2
timer {timer} starts 1d3 hidden then {who} grit -1d4 & reveal {name}; timer {timer} starts 2 repeating turns
timer {timer} starts 1 repeating then timer {timer} -1; timer {timer} +1; timer {timer} -1d4
timer {timer} stops; reveal timer {timer}; hide timer {timer}
""".strip()
    .replace("\n", "; ")
    .split("; ")
)


class RandomPlay:
    def __init__(self, ruleset, seed):
        self.random = Random(seed)
        self.table = Table(ruleset, seed, group_posts=seed % 2 == 0)
        self.table.draw_map()
        self.table.give(DefineMeter(GM, MeterRule("grit", 8, regeneration=Regeneration(1, 2))))
        self.table.give(AddCharacter(GM, "Guard", npc=True))
        self.table.give(AddCharacter(GM, "Ghost", hidden=True))
        self.hand_out(ruleset_named(ruleset).effects.catalogue.values())
        # The state after each command and turn, by the length of the log.
        self.states = {}
        self.reports = []

    def hand_out(self, catalogue):
        """Some of the ruleset's loot, spells and abilities to each character."""
        names = [each.name for each in catalogue if each.kind in ("item", "spell", "ability")]
        for character in self.table.state.cast() if names else ():
            for name in self.random.sample(names, 5):
                with suppress(Refusal):
                    self.table.give(Adjust(GM, (ChangeItems(character.id, name),), name, **self.table.dice))

    def run(self, turns=6):
        for _ in range(turns):
            self.commands(14)
            self.table.give(CloseTurn(GM))
            self.commands(3)
            self.reports.append(self.table.publish(self.rulings()))
            self.states[len(self.table.facts)] = self.table.state
        return self

    def commands(self, count):
        for _ in range(count):
            with suppress(Refusal):
                self.command()
            self.states[len(self.table.facts)] = self.table.state

    def coin(self):
        return self.random.random() < 0.5

    def consequences(self):
        state, pick = self.table.state, self.random.choice
        rooms = {key: room.name for key, room in state.rooms.items()}
        doors = [" to ".join(rooms[key] for key in door.rooms) for door in state.doors.values()]
        names = [each.name for each in state.cast()] or ["Nobody"]
        line = pick(LINES).format(
            who=pick([*names, "self", "party"]),
            name=pick(names),
            room=pick([*rooms.values()] or ["Nowhere"]),
            door=pick(doors or ["Nowhere to Nowhere"]),
            timer=pick(["Bomb", "Tide"]),
        )
        with suppress(Refusal):
            return read_consequences(state, line)
        return ()

    def text(self, character):
        offer = self.random.choice(available_moves(self.table.state, GM, character.id))
        chosen = {f.parameter.name: self.random.choice(f.choices).label for f in offer.fields if f.choices}
        return move_text(self.table.state, offer.name, chosen) if self.random.random() < 0.7 else "look about"

    def command(self):
        table, state, pick, coin = self.table, self.table.state, self.random.choice, self.coin
        who, other = pick(state.cast()), pick(state.cast())
        by, rooms = who.member or GM, [*state.rooms, 999]
        scene, into = pick(state.all_scenes()).id, pick(state.all_scenes()).id
        name, member = f"N{len(table.facts)}", self.random.randint(2, 5)
        audience = pick([None, None, only([by])])
        kind = self.random.random()
        if kind < 0.35:
            return table.give(
                DeclareAction(by, who.id, self.text(who), name, audience=audience, **table.dice)
            )
        if kind < 0.6:
            return table.give(Adjust(GM, self.consequences(), name, **table.dice))
        threshold = Threshold(3, coin(), "shaken", self.consequences())
        return table.give(
            pick(
                [
                    Join(member),
                    AddCharacter(member, name),
                    AddCharacter(GM, name, npc=True, hidden=coin(), room=pick(rooms)),
                    AddCharacter(GM, name, unclaimed=True),
                    ClaimCharacter(member, who.id),
                    RetireCharacter(by, who.id) if len(state.cast()) > 4 else Join(member),
                    WithdrawAction(by, who.id),
                    SendBack(GM, who.id, name),
                    ResolveNow(GM, who.id, **table.dice),
                    SplitScene(GM, name, (who.id, other.id), coin()),
                    MoveToScene(GM, scene, (who.id,)),
                    MergeScenes(GM, scene, into),
                    ChangeScene(GM, scene, free_play=coin() and coin()),
                    ChangeCampaign(GM, options={"group_posts": coin()}),
                    SetRoom(GM, name, room=pick([None, *rooms])),
                    RemoveRoom(GM, pick(rooms)),
                    SetDoor(GM, (pick(rooms), pick(rooms)), coin(), coin()),
                    RemoveDoor(GM, (pick(rooms), pick(rooms))),
                    SetPlan(GM, who.id, "act\nwhen grit <= 3: act; act", wanders=True),
                    DefineMeter(
                        GM,
                        MeterRule("grit", 6, None, Regeneration(pick([1, -1])), (threshold,)),
                        pick([None, who.id]),
                    ),
                    RemoveMeter(GM, "grit", who.id),
                    DefineStat(GM, "luck", 1),
                    RemoveStat(GM, "luck"),
                    Give(by, who.id, other.id, pick([None, "Rope"])),
                    SetReactions(by, who.id, prose=name),
                    CallForRoll(GM, self.call(), **table.dice),
                ]
            )
        )

    def check(self):
        notation = self.random.choice(["1d20", "1d20", "2d6+@luck", "nonsense", "1d6, 1d6"])
        return Check(notation, self.random.choice([None, 8]), self.coin())

    def call(self):
        return Call("Dodge", self.check(), self.consequences(), self.consequences())

    def step(self, character):
        move = None
        with suppress(Refusal):
            move = read_move(self.table.state, character, self.text(character)) if self.coin() else None
        verdict = self.random.choice(["default", "default", "succeeds", "fails", "skip", "roll"])
        modifiers = (Modifier("Luck", 2),) * self.coin()
        return Step(verdict, self.check(), move, modifiers, self.consequences(), self.consequences())

    def ruling(self, character):
        steps = tuple(self.step(character) for _ in range(self.random.randint(1, 2)))
        return Ruling(self.random.choice([action_key(self.table.state, character.id)] * 5 + ["stale"]), steps)

    def rulings(self):
        state, cast = self.table.state, self.table.state.cast()
        draft = self.table.draft()
        keys = [
            line.key
            for line in [*draft.upkeep, *(line for row in draft.rows for line in row.lines)]
            if line.key
        ]
        changes = tuple(Change(key, self.random.choice([None, 2, -1])) for key in keys if self.coin())
        rows = {each.id: self.ruling(each) for each in cast if self.coin()}
        return Rulings(
            {key: Ruling(each.action, each.steps, changes) for key, each in rows.items()},
            tuple(each.id for each in self.random.sample(cast, 2)),
            tuple(each.id for each in state.all_scenes() if self.coin() and self.coin()),
            (self.call(),) * self.coin(),
            self.consequences(),
            changes,
        )
