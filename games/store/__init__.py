"""Reads the log back: events, a post's versions, drafts and the roster."""
