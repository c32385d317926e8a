"""Fixtures for every test: private servers, a whole running site, and a browser."""

pytest_plugins = [
    "tests.fixtures.servers",
    "tests.fixtures.site",
    "tests.fixtures.browser",
    "tests.fixtures.speed",
]
