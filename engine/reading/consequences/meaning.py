"""Says in a few words what kind of thing a line does, so that a GM can see that it was read as meant."""

from engine import consequence as c
from engine.effects.rules import rules_of, verbs_of
from engine.world.state import State

_MEANINGS: dict[type, str] = {
    c.SetMeter: "sets a meter",
    c.SetMaximum: "sets a meter's maximum",
    c.ChangeMaximum: "moves a meter's maximum",
    c.FillMeter: "fills a meter",
    c.ChangeStat: "changes a stat",
    c.SetStat: "sets a stat",
    c.RemoveCondition: "lifts a condition",
    c.ChangeItems: "an item",
    c.ChangeMoney: "money",
    c.AddTrait: "gives a trait",
    c.RemoveTrait: "takes a trait away",
    c.SetDetail: "sets a line of the sheet",
    c.MoveTo: "goes to a room",
    c.PlaceToken: "moves a token",
    c.RollTable: "rolls on a table",
    c.StartTimer: "starts a timer",
    c.ShiftTimer: "moves a timer's count",
    c.StopTimer: "stops a timer",
    c.ChangeSceneValue: "a value of the scene",
    c.CueStage: "begins a stage",
    c.EndAdventure: "ends the campaign",
    c.Save: "a save",
    c.Later: "happens later",
    c.Spawn: "brings in an NPC",
    c.Remind: "a note for the GM",
}


def meaning_of(state: State, read: c.Consequence | c.Effect) -> str:
    """Returns nothing where the line's own words say it all."""
    match read:
        case c.Do(consequence=inner) | c.Perform(effect=inner):
            return meaning_of(state, inner)
        case c.ChangeMeter():
            return "lowers a meter" if str(read.amount).startswith("-") else "raises a meter"
        case c.ApplyCondition():
            is_timed = read.amount is not None or read.until or read.save or read.needs
            return "a condition" if is_timed else "a condition, until it is lifted"
        case c.Special():
            known = rules_of(state).passives.get(read.verb) or verbs_of(state).get(read.verb)
            return known.help.partition(". ")[0] if known else ""
    return _MEANINGS.get(type(read), "")
