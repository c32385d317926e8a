"""Telling a turn as a page of the story. Start at `passages.py`."""
