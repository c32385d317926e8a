"""Moves: how they are declared, whether one can be made, and the tactics that pick them."""
