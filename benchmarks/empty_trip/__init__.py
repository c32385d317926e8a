"""The floor under Publish: a signed request, a task that does no work, and a hint to the sockets."""
