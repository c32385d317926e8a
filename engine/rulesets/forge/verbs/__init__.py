"""The game's own verbs, in the order of the help."""

from engine.rulesets.forge.verbs import burdens, powers, sets_scene, takes

VERBS = (
    sets_scene.SetsScene(),
    takes.Takes(),
    burdens.Wears(),
    burdens.Drinks(),
    burdens.Carries(),
    powers.Greps(),
    powers.Sustains(),
    powers.Sifts(),
    powers.Reports(),
    powers.Empties(),
    powers.Reels(),
)
