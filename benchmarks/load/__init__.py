"""A mixed load on a running site: people who read, write and publish, over real HTTP and websockets."""
