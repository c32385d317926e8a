"""Scenario files: a prepared adventure, an encounter to try out, or a test of the rules."""
