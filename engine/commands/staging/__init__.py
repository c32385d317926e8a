"""Checks prepared stages and puts them into a game, by the commands that its GM would give."""
