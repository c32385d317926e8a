"""A sample of each kind of consequence, for the forms that take them."""

from engine.effects.standing import Passive
from engine.effects.verb import Verb
from engine.ruleset import Ruleset

# A line, and what it does. These go with any verb.
GRAMMAR_EXAMPLES = (
    ("Guard is stunned for 1 if Guard is wet, not self cursed", "“if” may name a condition or a trait."),
    ("foes are dazed for 1", "“allies”, “foes” and “others” are those of whoever acts, or of “Ash's foes”."),
)
# What only an entry has to go on.
ENTRY_EXAMPLES = (
    ("target hp -1d8+@str", "“target” is whoever it is used on."),
    ("target is stunned for 1 if total>=18", "“if” may compare total, natural, margin, dealt and amount."),
)


def examples_for(ruleset: Ruleset) -> tuple[tuple[str, str], ...]:
    verbs = (verb.examples or ((_sample(verb), verb.help),) for verb in ruleset.verbs.values())
    return (*(each for examples in verbs for each in examples), *GRAMMAR_EXAMPLES)


def entry_examples_for(ruleset: Ruleset) -> tuple[tuple[str, str], ...]:
    passives = ((_passive_sample(name, each), each.help) for name, each in ruleset.effects.passives.items())
    return (*ENTRY_EXAMPLES, *examples_for(ruleset), *passives)


def _passive_sample(name: str, passive: Passive) -> str:
    if name.startswith("on "):
        return f"{name}: …"
    return f"{name} 2" if passive.needs_amount else name


def _sample(verb: Verb) -> str:
    return f"Ash {verb.name} 2" if verb.needs_amount else f"Ash {verb.name}"
