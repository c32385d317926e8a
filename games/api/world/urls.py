"""The routes of a campaign's world."""

from django.urls import path

from games.api.world import between_turns, npcs, own_rules, own_sheet, rooms, scenes, sheet_rules, timers

urlpatterns = [
    path("adjustments/", between_turns.Adjustments.as_view()),
    path("characters/<int:character_id>/claim/", own_sheet.ClaimCharacter.as_view()),
    path("characters/<int:character_id>/edits/", own_sheet.Edits.as_view()),
    path("characters/<int:character_id>/give/", own_sheet.Give.as_view()),
    path("characters/<int:character_id>/reactions/", own_sheet.StandingReactions.as_view()),
    path("doors/", rooms.Doors.as_view()),
    path("doors/<int:door_id>/", rooms.OneDoor.as_view()),
    path("editable/", own_rules.Editable.as_view()),
    path("formulas/", own_rules.Formulas.as_view()),
    path("initiative/", own_rules.Initiative.as_view()),
    path("meters/", sheet_rules.Meters.as_view()),
    path("npcs/", npcs.Npcs.as_view()),
    path("npcs/<int:character_id>/", npcs.OneNpc.as_view()),
    path("presets/", own_rules.Presets.as_view()),
    path("rolls/", between_turns.Rolls.as_view()),
    path("rooms/", rooms.Rooms.as_view()),
    path("rooms/<int:room_id>/", rooms.OneRoom.as_view()),
    path("rooms/<int:room_id>/enter/", rooms.EnterRoom.as_view()),
    path("rooms/<int:room_id>/secrets/", rooms.Secrets.as_view()),
    path("scenes/", scenes.Scenes.as_view()),
    path("scenes/<int:scene_id>/", scenes.OneScene.as_view()),
    path("scenes/<int:scene_id>/join/", scenes.JoinScene.as_view()),
    path("scenes/<int:scene_id>/merge/", scenes.MergeScene.as_view()),
    path("stats/", sheet_rules.Stats.as_view()),
    path("tables/", own_rules.Tables.as_view()),
    path("tables/roll/", own_rules.RollOnTable.as_view()),
    path("time/", between_turns.Time.as_view()),
    path("timers/", timers.Timers.as_view()),
    path("timers/<int:timer_id>/", timers.OneTimer.as_view()),
    path("timers/<int:timer_id>/shift/", timers.ShiftTimer.as_view()),
]
