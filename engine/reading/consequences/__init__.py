"""Consequences as a GM types them, one to a line."""
