"""Changing a name wherever the game spells it: in the present state, or in every stored event."""
