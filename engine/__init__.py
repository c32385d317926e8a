"""The game as pure Python: no Django, database, clock or global random numbers."""
