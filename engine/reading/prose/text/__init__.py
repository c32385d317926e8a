"""Parses English just enough: words and their senses, who is spoken of, clauses, and what is done now."""
