"""The order of play: the table's seats with the GM's last, entered at whoever rolls highest."""

from engine.rulesets.icrpg import coin, house_rules, mastery
from engine.rulesets.icrpg.rounds import setting_of
from engine.turn import TURN_ORDER, Turn
from engine.world.audience import GM_ONLY
from engine.world.character import Character
from engine.world.state import State

GM_SEAT = 0
LEAD = "lead"


def order_of_play(turn: Turn, actors: list[Character]) -> list[Character]:
    """Every player's character has a place, since one who falls in mid-round has a dying turn to take."""
    order = []
    for scene in sorted(turn.running):
        party = [each for each in turn.state.party() if each.scene == scene]
        npcs = [each for each in actors if each.is_npc and each.scene == scene]
        # A roll for an NPC whom nobody sees would give it away.
        gm_acts = any(each.audience != GM_ONLY for each in npcs)
        order += _round_the_table(party, npcs, _lead(turn, scene, party, gm_acts=gm_acts) if party else None)
    return order


def order_so_far(state: State, actors: list[Character]) -> list[Character]:
    """Until the lead has been rolled, the seats are given from the first."""
    order = []
    for scene in sorted({each.scene for each in actors}):
        party = [each for each in state.party() if each.scene == scene]
        npcs = [each for each in actors if each.is_npc and each.scene == scene]
        order += _round_the_table(party, npcs, _kept_lead(state, scene, party) if party else None)
    acting = {each.id for each in actors}
    return [each for each in order if each.id in acting]


def _round_the_table(party: list[Character], npcs: list[Character], lead: int | None) -> list[Character]:
    seats = {each.id: [each] for each in party} | {GM_SEAT: npcs}
    keys = list(seats)
    first = 0 if lead is None else keys.index(lead)
    return [each for key in keys[first:] + keys[:first] for each in seats[key]]


def _kept_lead(state: State, scene: int, party: list[Character]) -> int | None:
    lead, _, rolled_in = str(state.recall(scene, LEAD) or "").partition(" ")
    holds = rolled_in == setting_of(state, party[0]) and int(lead) in (GM_SEAT, *(each.id for each in party))
    return int(lead) if holds else None


def _lead(turn: Turn, scene: int, party: list[Character], *, gm_acts: bool) -> int:
    """Rolled once the GM's side has anyone in sight to act, and then kept for the scene."""
    setting = setting_of(turn.state, party[0])
    if (lead := _kept_lead(turn.state, scene, party)) is not None:
        return lead
    if not gm_acts:
        return party[0].id
    tied: list[Character | None] = [*(each for each in party if not each.is_out), None]
    with turn.aside(f"scene:{scene}/{TURN_ORDER}", None, turn.audience_in(scene)):
        while len(tied) > 1:
            faces = [_throw(turn, each) for each in tied]
            for place, each in enumerate(tied):
                if each and faces[place] < max(faces):
                    faces[place] = _with_the_coin(turn, each, faces[place])
            tied = [each for each, face in zip(tied, faces, strict=True) if face == max(faces)]
        first = f"{tied[0].name} moves first" if tied[0] else "The GM's side moves first"
        turn.narrate(house_rules.SEATS.mark(f"{first}, and the rest follow in turn."), *filter(None, tied))
    winner = tied[0].id if tied[0] else GM_SEAT
    turn.remember(scene, LEAD, f"{winner} {setting}")
    return winner


def _throw(turn: Turn, character: Character | None) -> int:
    face = turn.roll(character, "1d20", "turn order" if character else "the GM's turn order").total
    if character:
        mastery.note_natural(turn, character, face)
    return face


def _with_the_coin(turn: Turn, character: Character, face: int) -> int:
    if coin.spend(turn, character, (), coin.REROLL_ORDER):
        return _throw(turn, character)
    if coin.spend(turn, character, (), coin.ADD_ORDER):
        return face + turn.roll(character, "1d12", "turn order, hero coin").total
    return face
