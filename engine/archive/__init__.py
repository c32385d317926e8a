"""A campaign as a file of JSON Lines, and the checks that need nothing but that file."""
