"""A campaign in memory, for tests to play."""

from hashlib import sha256

from engine.commands.adjust import Adjust
from engine.commands.campaign import Join, StartCampaign
from engine.commands.cast import AddCharacter
from engine.commands.resolution import resolve
from engine.commands.rooms import SetDoor, SetRoom
from engine.commands.turn import CloseTurn, DeclareAction, OpenTurn, PublishTurn
from engine.events import fold
from engine.play.report import report
from engine.reading.consequences.lines import read_consequences
from engine.turn.rulings import NO_RULINGS, Ruling, Rulings, action_key
from engine.turn.seeds import Seeds
from engine.world.state import State
from engine.world.viewer_filter import seen_by

GM, ASH, BO = 1, 2, 3


class Table:
    """Members 2 and 3 play Ash and Bo. `table["Ash"]` is that character as it is now."""

    def __init__(self, ruleset="freeform", seed=0, **options):
        self.state, self.facts, self.seed = State(), [], seed
        self.give(StartCampaign("Test", ruleset, options))
        self.open()
        for member, name in (ASH, "Ash"), (BO, "Bo"):
            self.give(Join(member))
            self.give(AddCharacter(member, name))

    def __getitem__(self, name):
        return next(each for each in self.state.characters.values() if each.name == name)

    @property
    def dice(self):
        return {"source": self.seeds, "moment": len(self.facts)}

    def add(self, facts):
        self.facts += facts
        self.state = fold(self.state, facts)
        return facts

    def give(self, command):
        return self.add(command.decide(self.state))

    def open(self):
        number = self.state.turn.number + 1
        self.seeds = Seeds(*(sha256(f"{kind} {self.seed} {number}".encode()).digest() for kind in "ps"))
        self.give(OpenTurn(number, self.seeds))

    def act(self, name, text):
        character = self[name]
        prose = sha256(text.encode()).hexdigest()
        return self.give(DeclareAction(character.member or GM, character.id, text, prose, **self.dice))

    def adjust(self, text):
        return self.give(Adjust(GM, read_consequences(self.state, text), "why", **self.dice))

    def rule(self, name, *steps, changes=()):
        key = self[name].id
        return Rulings({key: Ruling(action_key(self.state, key), steps, changes)})

    def draft(self, rulings=NO_RULINGS):
        return report(self.state, resolve(self.state, self.seeds, GM, rulings))

    def publish(self, rulings=NO_RULINGS):
        self.give(CloseTurn(GM))
        before = self.state
        facts = self.add(resolve(before, self.seeds, GM, rulings))
        self.give(PublishTurn(GM, self.seeds))
        self.open()
        return report(before, facts)

    def view(self, member):
        return seen_by(self.state.viewer(member), self.state)

    def draw_map(self):
        """Yard - Great Hall - Tower, and a secret door from Yard to Crypt. The party is in the Yard."""
        rooms = []
        for name in "Yard", "Great Hall", "Tower", "Crypt":
            self.give(SetRoom(GM, name))
            rooms.append(self.state.last_id)
        yard, hall, tower, crypt = rooms
        for door in (
            SetDoor(GM, (yard, hall)),
            SetDoor(GM, (hall, tower)),
            SetDoor(GM, (yard, crypt), secret=True),
        ):
            self.give(door)
        self.adjust("party moves to Yard")
        return rooms
