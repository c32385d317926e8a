"""The desk's boxes for characters that nobody plays yet, so that a GM can try a turn alone."""

from django.http import QueryDict

from accounts.access import SignedInRequest
from engine.reading.pasted.actors import Part
from engine.refusal import OutOfTurn
from engine.world.character import Character
from games import markup
from games.reads.reader import Reader
from games.writes import moving_in


def unplayed(reader: Reader, typed: QueryDict) -> list[tuple[Character, str]]:
    """Each that could act in the open turn and has not, with what has been typed for it."""
    state = reader.state
    if not (reader.viewer.is_gm and state.turn.phase == "open"):
        return []
    free = (each for each in state.party() if state.is_free_to_claim(each) and not each.stopped_by)
    return [(each, typed.get(f"deed-{each.id}", "")) for each in free if each.id not in state.actions]


def enter_deeds(request: SignedInRequest, reader: Reader, turn: int) -> None:
    """Posts what was typed, as if from the page for entering actions."""
    typed = ((each, markup.tidy(request.POST.get(f"deed-{each.id}", ""))) for each in reader.state.party())
    written = [(each, text) for each, text in typed if text.strip()]
    waiting = [each.id for each, _ in unplayed(reader, request.POST)]
    for each, text in written:
        if each.id not in waiting or turn != reader.state.turn.number:
            raise OutOfTurn(f"The turn or {each.name}'s place in it has changed, so “{text}” was not posted.")
    if written:
        moving_in.enter_actions(request.user, reader.campaign.pk, [Part(0, t, e.id) for e, t in written])
