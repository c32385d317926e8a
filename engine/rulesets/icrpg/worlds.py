"""What every character of each world knows, retold from the book."""

from collections.abc import Mapping

KNOWN: Mapping[str, Mapping[str, str]] = {
    "Alfheim": {
        "The lost king": (
            "Sett, the undead serpent god of Kath, broke the human lands and carried off King Henryk the "
            "Hawk. Most think him dead."
        ),
        "The fall of Iradrum": (
            "Rash wizards freed the dragon Durathrax, and she razed the dwarves' mountain city. They gather "
            "strength in Duradin, to the east."
        ),
        "The gerblins' turn": (
            "Long blamed for every petty crime, they are now a people of honour and machines, and seek "
            "allies for a war with the elves."
        ),
        "The snow orcs": (
            "A little-known tribe of Nordheim holds Arlston, Gilhelm and New Haven. Nobody can say where "
            "its might came from."
        ),
        "The conquest of Skar": (
            "The elves took the plains with the North and East Colossi, and the middle lands are next."
        ),
        "The tortons": (
            "Turtle-like wanderers from the stars are landing, poor and few. They want a home, and may have "
            "to fight for it."
        ),
    },
    "Warp Shell": {
        "Your ship": (
            "A living Warp Shell picked you for its crew. You woke from cold sleep already under way, and "
            "it cannot tell you where to, or why."
        ),
        "The last Shells": (
            "White Elk and its crew of ice-world hunters gave the Shells a way out of their bondage. Only a "
            "handful still cross the dimensions."
        ),
        "Xevos": (
            "Operation Broken Sword exposed those who enslaved the Shells. They took up arms, and have all "
            "but finished the Imperium."
        ),
        "The caged Dark Star": (
            "Reptoid commandos hold one of these evil gods, and build weapons on its power. The talk is "
            "that Xevos is the target."
        ),
        "The prophet Reph": (
            "She is leading the peaceful Zurin out of hiding to face Xevos, if she exists at all."
        ),
        "Hellbound": (
            "The one Shell that talks is tearing through timelines on an errand of its own, and its "
            "paradoxes put everything at risk."
        ),
    },
}
