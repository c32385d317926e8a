"""Settings for signing up, signing in and rate limits."""

AUTH_USER_MODEL = "accounts.User"
