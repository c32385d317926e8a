"""The programs that we are measured against. They run in an environment of their own."""
