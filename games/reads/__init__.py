"""Everything that leaves the server is read here, through a `Reader` and its viewer filter."""
