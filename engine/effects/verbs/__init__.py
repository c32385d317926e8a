"""The verbs that every ruleset has. The help lists them in this order, and phrases are tried in it."""

from engine.effects.phrase import Phrase
from engine.effects.verbs import (
    after,
    belongings,
    conditions,
    figures,
    places,
    reveal,
    saves,
    story,
    summon,
    tables,
    takes,
    tell_gm,
    time,
    timers,
)

CORE_VERBS = (
    takes.Takes(),
    figures.Figure(),
    conditions.Is(),
    belongings.HasTrait(),
    belongings.Gains(),
    belongings.Gives(),
    saves.Saves(),
    summon.Summon(),
    places.MovesTo(),
    places.Lock(),
    places.Noise(),
    tables.RollsOn(),
    tables.RollOn(),
    reveal.Reveal(),
    timers.TimerStarts(),
    timers.TimerChanges(),
    after.After(),
    time.TimePasses(),
    story.SceneValue(),
    story.StageBegins(),
    story.AdventureEnds(),
    tell_gm.TellGm(),
)
PHRASES_BY_KIND: dict[type, Phrase] = {
    kind: each for each in CORE_VERBS if isinstance(each, Phrase) for kind in each.stored_as
}
