"""Settings that depend on the host, read from the environment. Importing them changes nothing."""

import os
from typing import Any
from urllib.parse import parse_qs, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from turnpost.host.folder import SECRET_KEY_FILE, default_data_path
from turnpost.host.postgres import database_url
from turnpost.host.valkey import redis_url


def _variable(name: str, default: str = "") -> str:
    """An empty variable counts as unset, as a blank line in a service's environment file means it."""
    return os.environ.get(name) or default


DATA_DIR = default_data_path()

_key_file = DATA_DIR / SECRET_KEY_FILE
SECRET_KEY = _variable("TURNPOST_SECRET_KEY") or (_key_file.read_text().strip() if _key_file.exists() else "")

# The address

SITE_URL = _variable("TURNPOST_URL", _variable("TURNPOST_ADDRESS", "http://127.0.0.1:8000")).rstrip("/")
_site = urlsplit(SITE_URL)
if _site.scheme not in ("http", "https") or not _site.hostname or _site.path:
    raise ImproperlyConfigured(
        f"TURNPOST_URL must be an address with no path, such as https://play.example.org, not {SITE_URL}."
    )

_host = f"[{_site.hostname}]" if ":" in _site.hostname else _site.hostname
ALLOWED_HOSTS = [_host, "127.0.0.1", "localhost", "[::1]"]
CSRF_TRUSTED_ORIGINS = [SITE_URL]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _site.scheme == "https"
# The web process speaks plain HTTP on loopback, so an https address means a proxy in front of it.
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if _site.scheme == "https" else None

# Not implied by an https address, because browsers remember it for a year.
_https_only = _variable("TURNPOST_HTTPS_ONLY", "off").lower()
if _https_only not in ("on", "off") or (_https_only, _site.scheme) == ("on", "http"):
    raise ImproperlyConfigured("TURNPOST_HTTPS_ONLY must be off, or on with an https TURNPOST_URL.")
SECURE_SSL_REDIRECT = SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = _https_only == "on"
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if SECURE_SSL_REDIRECT else 0
SECURE_SSL_HOST = _site.netloc
SECURE_REDIRECT_EXEMPT = ["^healthz$"]

# Postgres


def _database(url: str) -> dict[str, Any]:
    if urlsplit(url).scheme not in ("postgres", "postgresql"):
        raise ImproperlyConfigured("DATABASE_URL must look like postgresql://USER:PASSWORD@HOST/NAME.")
    database: dict[str, Any] = environ.Env.db_url_config(url)
    options = database.setdefault("OPTIONS", {})
    options.setdefault("connect_timeout", 5)
    # `dbshell` looks for a socket's folder only here.
    database["HOST"] = options.pop("host", database.get("HOST", ""))
    # The web process replaces these with a pool. See `turnpost.pooled_postgres`.
    return database | {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}


# The defaults name the data folder's own sockets, never a server that happens to be on this machine.
DATABASES = {"default": _database(_variable("DATABASE_URL", database_url(DATA_DIR)))}

# Valkey or Redis

REDIS_URL = _variable("REDIS_URL", redis_url(DATA_DIR))


def _broker_url(url: str) -> str:
    """Celery spells a socket's URL differently from redis-py."""
    parts = urlsplit(url)
    if parts.scheme not in ("redis", "rediss", "unix"):
        raise ImproperlyConfigured("REDIS_URL must look like redis://HOST:PORT/0 or unix:///PATH?db=0.")
    query = parse_qs(parts.query)
    if parts.scheme == "unix":
        return f"redis+socket://{parts.netloc}{parts.path}?virtual_host={query.get('db', ['0'])[0]}"
    if parts.scheme == "rediss" and "ssl_cert_reqs" not in query:
        # Left to itself, Celery would not check the certificate.
        return f"{url}{'&' if query else '?'}ssl_cert_reqs=required"
    return url


CHANNEL_LAYERS = {
    "default": {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [{"address": REDIS_URL, "socket_connect_timeout": 1}]},
    }
}

CELERY_BROKER_URL = _broker_url(REDIS_URL)
CELERY_TASK_ACKS_LATE = True
# A task that kills its process would go round for ever. The sweep brings it back instead, and counts.
CELERY_TASK_REJECT_ON_WORKER_LOST = False
# No task sends a result to wait for, and a dead process's place is idle for so long.
CELERY_WORKER_LOST_WAIT = 0.5
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_DB_REUSE_MAX = 1000
# A request must not wait for a broker that is down: the sweep finds the work later. Workers wait for ever.
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BROKER_TRANSPORT_OPTIONS = {"max_retries": 0, "socket_connect_timeout": 1, "socket_timeout": 5}
# Acknowledging stays inside the worker. One that failed because the broker was down would keep its place
# taken, and the worker would never ask for another task.
CELERY_BROKER_TRANSPORT_OPTIONS["ack_emulation"] = False
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
# Sending waits on other people's servers, and an export or a rebuild takes minutes. Each has its own queue.
CELERY_TASK_ROUTES = {
    "games.tasks.deliver_*": {"queue": "notices"},
    "games.tasks.slow_*": {"queue": "slow"},
    "games.tasks.refresh_projections": {"queue": "slow"},
    # Behind any turn that somebody is waiting for. On Redis, priorities run from 0, the default, down to 9.
    "games.tasks.meet_due_deadlines": {"priority": 9},
}
CELERY_BEAT_SCHEDULE = {
    # They expire, so that a worker coming back does not find a heap of them.
    "sweep": {"task": "games.tasks.sweep", "schedule": 3, "options": {"expires": 10}},
    "outbox": {"task": "games.tasks.sweep_outbox", "schedule": 5, "options": {"expires": 10}},
    "tidy-notices": {"task": "games.tasks.tidy_notices", "schedule": 3600, "options": {"expires": 3600}},
    "tidy": {"task": "games.tasks.tidy", "schedule": 3600, "options": {"expires": 3600}},
}

# Mail

if _variable("EMAIL_URL"):
    if urlsplit(_variable("EMAIL_URL")).scheme not in environ.Env.EMAIL_SCHEMES:
        raise ImproperlyConfigured("EMAIL_URL must look like smtp+tls://USER:PASSWORD@HOST:587.")
    globals().update(environ.Env.email_url_config(_variable("EMAIL_URL")))
else:
    EMAIL_BACKEND = "django.core.mail.backends.filebased.EmailBackend"
    EMAIL_FILE_PATH = DATA_DIR / "mail"
EMAIL_TIMEOUT = 20
_mail_domain = "localhost" if _site.hostname == "127.0.0.1" else _host
DEFAULT_FROM_EMAIL = SERVER_EMAIL = _variable("DEFAULT_FROM_EMAIL", f"Turnpost <turnpost@{_mail_domain}>")

# Discord

_discord = "discord.com,ptb.discord.com,canary.discord.com,discordapp.com"
WEBHOOK_HOSTS = _variable("TURNPOST_WEBHOOK_HOSTS", _discord).lower().replace(",", " ").split()

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "filters": {
        "outages": {"()": "turnpost.outage_log.OneLineAnOutage"},
        "hang-ups": {"()": "turnpost.hang_up_log.NoHangUps"},
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["outages"]}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "asyncio": {"filters": ["hang-ups"]},
        # It warns of every 404.
        "django.request": {"level": "ERROR"},
        # It warns of every connection that it drops or cannot make.
        "psycopg.pool": {"level": "ERROR"},
        # Below this level it logs each address that it calls, and a webhook's is a secret.
        "httpx": {"level": "WARNING"},
        # It warns when a worker that is stopping puts a task back.
        "kombu.transport.virtual.base": {"level": "ERROR"},
        # It warns of every flaw in an upload.
        "pyvips": {"level": "ERROR"},
    },
}
