"""The rows of the table. Each measures on a fresh copy of the played campaigns, and yields its figures."""
