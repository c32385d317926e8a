"""Moves: each is declared once, and its typed form, the composer's form and its schema follow from that."""
