"""The pages under a campaign's History tab."""
