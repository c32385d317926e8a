"""Sets of tables that a GM can add in one step, and then change like any other."""

from collections.abc import Mapping

from engine.reading.tables import TypedTable

ROLL_TO_DODGE = "Roll to Dodge"

# A table comes after those that it rolls on.
PRESETS: Mapping[str, tuple[TypedTable, ...]] = {
    ROLL_TO_DODGE: (
        TypedTable(
            "Action",
            [
                "1: Disaster. It fails, and makes things worse. (failure)",
                "2: Failure. Nothing comes of it. (failure)",
                "3: Partial success. Half done, or done at a price. (success)",
                "4: Success. It works. (success)",
                "5: Perfect. It could not have gone better. (success)",
                "6: Overshoot. It works far too well. (success)",
            ],
            use="actions",
            modified=True,
        ),
        TypedTable(
            "Injury",
            [
                "1: A broken bone. -> is maimed (-1)",
                "2: A blow to the head. -> is concussed for 4 (-1)",
                "3: A deep cut. -> is bleeding for 3 (-1)",
                "4: A twisted ankle. -> is limping for 3 (-1)",
                "5: Cracked ribs. -> is aching for 2 (-1)",
                "6: The wind knocked out. -> is winded for 2 (-1)",
            ],
        ),
        TypedTable(
            "Dodge",
            [
                "1: Straight into it. (failure) -> rolls on Injury; is reeling for 1 (-1)",
                "2: Hit. (failure) -> rolls on Injury",
                "3: Grazed. (success) -> is grazed for 1 (-1)",
                "4: Dodged. (success)",
                "5: Dodged, and well placed to answer. (success) -> is poised for 1 (+1)",
                "6: Dodged much too far, into some new trouble. (success)",
            ],
            use="desk",
            modified=True,
        ),
    ),
}
