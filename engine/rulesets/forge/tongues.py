"""The book's list of languages, and the one that an icon grew up with."""

from collections.abc import Mapping

from engine.rulesets.forge.genotypes import Genotype
from engine.rulesets.forge.house_rules import TONGUE
from engine.rulesets.forge.skills import SPEAK
from engine.sheet import Briefing, SheetField
from engine.world.character import Character

# A tier's name has one word for its tongue, so the two sign languages go by their initials.
TONGUES = tuple(
    "Amerindian Arabic ASL Catalan Cherokee Chinglish Croatian Czech Danish Dutch English Esperanto French "  # noqa: SIM905
    "FSL German Greek Hebrew Hindustani Hungarian Icelandic Indonesian Italian Japanese Klingon Korean Latin "
    "Mandarin Morse Pidgin Polish Portuguese Rasta Romanian Russian Scots Spanglish Spanish Swahili Swedish "
    "Tagalog Vietnamese Yiddish".split()
)
ENGLISH = f"{SPEAK}_english"
FIELD = SheetField(
    "tongue", "text", "Native tongue", TONGUE.mark("English unless you choose."), choices=TONGUES, leads=True
)


def native_tier(character: Character) -> str:
    return f"{SPEAK}_{character.details.get(FIELD.name, 'English').lower()}"


def in_native_tongue(character: Character, stats: Mapping[str, int]) -> dict[str, int]:
    """A template's stats, with its English given to the icon's own tongue."""
    return {native_tier(character) if name == ENGLISH else name: level for name, level in stats.items()}


def briefing(character: Character, genotype: Genotype | None) -> Briefing:
    tongue, level = character.details.get(FIELD.name, "English"), genotype and genotype.levels.get(ENGLISH)
    trained = f"which your template has at {level}" if level else "in which your template has no tier"
    return Briefing(
        "Languages",
        "Everyday talk needs no roll. Where it matters, each tongue is a Narrowed tier of Language.",
        (
            ("Your own", f"{tongue}, {trained}."),
            ("To know another", "Add it under Skills as one of your own, like “Speak Czech”."),
            ("In use in 2100", f"{', '.join(TONGUES)}. ASL and FSL are American and French Sign Language."),
        ),
    )
