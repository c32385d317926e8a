"""`make bench` and `make soak`. Nothing here is installed with Turnpost."""
