"""The forum: the event store, the write path, tasks, pages, API and websockets."""
