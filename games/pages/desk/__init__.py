"""The desk, where a turn is ruled on, narrated and published."""
