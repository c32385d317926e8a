"""Playing a round under the GM's rulings, and telling what came of it."""
