"""Appending to the log, with the projections and notices that follow in the same transaction."""
