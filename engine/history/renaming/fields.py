"""The stored fields in which a character, a room or an item is named."""

# Lines that are kept as typed, and read only when they run. Everything else has a character's or room's id.
TYPED_LINES = frozenset(
    {
        *(f"StageEntry.{each}" for each in ("when", "then", "doors")),
        *(f"ChoiceEntry.{each}" for each in ("action", "then", "on_success", "on_failure")),
        *("CharacterEntry.tactic", "CharacterEntry.then", "TimerEntry.then", "RoomEntry.found"),
        *("RoomEntry.on_clear", "OwnOnSheet.words", "OwnOnWorld.words"),
    }
)
NAMED_IN = {
    "character": TYPED_LINES | {"CharacterEntry.name"},
    "room": TYPED_LINES
    | {"CharacterEntry.room", "RoomEntry.name", "RoomEntry.plain", "RoomEntry.reached_from"},
    "item": TYPED_LINES
    | {"Character.items", "Character.marks", "Derived.stance", "CharacterEntry.items", "Move.arguments"}
    | {"ChangeItems.name", "HandOver.name", "Cost.name", "Value.value", "Stash.items", "Stash.marks"},
}
