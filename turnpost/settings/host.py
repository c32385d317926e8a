"""Settings that depend on the host, read from the environment."""

import environ

env = environ.Env()

DATA_DIR = env.path("TURNPOST_DATA", default="/tmp/turnpost")
SECRET_KEY = env.str("TURNPOST_SECRET_KEY", default="unset")
DATABASES = {"default": env.db_url("DATABASE_URL", default="postgresql:///turnpost")}
REDIS_URL = env.str("REDIS_URL", default="redis://127.0.0.1")
SITE_URL = env.str("TURNPOST_URL", default="http://127.0.0.1:8000")
