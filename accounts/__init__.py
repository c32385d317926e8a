"""Users, profiles, tokens and preferences."""
