"""The pages about time and people: the pace, the seats, and being absent."""
