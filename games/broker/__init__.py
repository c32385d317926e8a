"""What goes out through the broker: calls for a worker, and hints for open pages. Any of it may be lost."""
