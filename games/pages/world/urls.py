"""The routes of a campaign's world."""

from django.urls import path

from games.pages import cast
from games.pages.world import (
    between_turns,
    entries,
    formulas,
    npcs,
    rooms,
    scenes,
    sheet,
    sheet_rules,
    tables,
    timers,
)

urlpatterns = [
    path("cast/<int:character_id>/", sheet.sheet, name="sheet"),
    path("cast/<int:character_id>/claim/", cast.claim, name="claim_character"),
    path("map/", rooms.map_page, name="map"),
    path("world/", between_turns.world, name="world"),
    path("world/doors/<int:door_id>/", rooms.door_page, name="door"),
    path("world/doors/<int:door_id>/lock/", rooms.lock_door, name="lock_door"),
    path("world/doors/<int:door_id>/remove/", rooms.remove_door, name="remove_door"),
    path("world/doors/<int:door_id>/reveal/", rooms.reveal_door, name="reveal_door"),
    path("world/moves/", entries.entries_page, name="entries"),
    path("world/moves/remove/", entries.remove, name="remove_entry"),
    path("world/npcs/", npcs.npcs_page, name="npcs"),
    path("world/npcs/<int:character_id>/reveal/", npcs.reveal, name="reveal_npc"),
    path("world/rooms/", rooms.rooms_page, name="rooms"),
    path("world/rooms/<int:room_id>/", rooms.room_page, name="room"),
    path("world/rooms/<int:room_id>/remove/", rooms.remove_room, name="remove_room"),
    path("world/scenes/", scenes.scenes_page, name="scenes"),
    path("world/sheets/", sheet_rules.sheet_rules_page, name="sheet_rules"),
    path("world/sheets/formulas/remove/", formulas.remove, name="remove_formula"),
    path("world/tables/", tables.tables_page, name="tables"),
    path("world/tables/preset/", tables.add_preset, name="add_preset"),
    path("world/tables/remove/", tables.remove, name="remove_table"),
    path("world/timers/", timers.timers_page, name="timers"),
    path("world/timers/<int:timer_id>/reveal/", timers.reveal, name="reveal_timer"),
    path("world/timers/<int:timer_id>/shift/", timers.shift, name="shift_timer"),
    path("world/timers/<int:timer_id>/stop/", timers.stop, name="stop_timer"),
]
