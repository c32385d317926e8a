"""Reads what people type against the campaign: who may see it, what rolls, and rulings. It stores nothing."""
