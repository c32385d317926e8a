"""Abilities, gear, spells and moves as data: catalogue entries built from a few primitives."""
