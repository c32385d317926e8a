"""What people type or paste, turned into moves, consequences, entries, tables and sheets."""
