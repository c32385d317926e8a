"""The event store: appending to the log, reading it back and projecting it."""
