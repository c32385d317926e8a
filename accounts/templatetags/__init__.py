"""Template tags for the account links."""
