"""Sheets, scenes, rooms, timers and NPCs."""
