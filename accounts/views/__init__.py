"""The pages under /accounts/ that allauth does not provide."""
