"""The verbs that every ruleset has. The help lists them in this order, and phrases are tried in it."""

from engine.effects.phrase import Phrase
from engine.effects.verbs import (
    adventure_ends,
    after,
    condition,
    figure,
    gains,
    gives,
    lock,
    moves_to,
    narrate,
    noise,
    reveal,
    rolls_on,
    saves,
    scene_value,
    stage_begins,
    summon,
    takes,
    tell_gm,
    time_passes,
    timer_changes,
    timer_starts,
    trait,
)

CORE_VERBS = (
    takes.Takes(),
    figure.Figure(),
    condition.Is(),
    trait.HasTrait(),
    gains.Gains(),
    gives.Gives(),
    saves.Saves(),
    summon.Summon(),
    moves_to.MovesTo(),
    lock.Lock(),
    noise.Noise(),
    rolls_on.RollsOn(),
    rolls_on.RollOn(),
    reveal.Reveal(),
    timer_starts.TimerStarts(),
    timer_changes.TimerChanges(),
    after.After(),
    time_passes.TimePasses(),
    scene_value.SceneValue(),
    stage_begins.StageBegins(),
    adventure_ends.AdventureEnds(),
    narrate.Narrate(),
    tell_gm.TellGm(),
)
PHRASES_BY_KIND: dict[type, Phrase] = {
    kind: each for each in CORE_VERBS if isinstance(each, Phrase) for kind in each.stored_as
}
