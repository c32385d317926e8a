"""Settings for the pages and the API that are the same on every host."""

from importlib.resources import files
from pathlib import Path

from csp.constants import NONE, SELF
from django.conf import global_settings

INSTALLED_APPS = [
    "games",
    "accounts",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.postgres",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "django_htmx",
    "drf_spectacular",
    "pgtrigger",
    "rest_framework",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "turnpost.static_files.middleware",
    "csp.middleware.CSPMiddleware",
    "games.pages.write_queue.WriteQueue",
    "turnpost.health.before_the_session",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.browser_traces.LeaveNoTrace",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.middleware.GuestVisits",
    "accounts.middleware.ReaderTimeZone",
    "games.pages.unsent.KeepUnsent",
    "games.pages.once.OncePerForm",
    "games.pages.confirming.AskFirst",
]

ROOT_URLCONF = "turnpost.urls"
ASGI_APPLICATION = "turnpost.asgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CSRF_FAILURE_VIEW = "games.pages.errors.stale_form"
# Room for the longest post in any script, percent-encoded.
DATA_UPLOAD_MAX_MEMORY_SIZE = 8 * 2**20
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000
TIME_ZONE = "UTC"
USE_I18N = False

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [Path(__file__).parents[2] / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["games.templatetags.form_tokens", "games.templatetags.manual"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]

# Static files are served from where they are installed, so there is no collectstatic step.
STATIC_URL = "/static/"
STATICFILES_DIRS = [("fonts", str(files("fontpkg_literata") / "files"))]
STORAGES = global_settings.STORAGES | {"staticfiles": {"BACKEND": "turnpost.static_files.Storage"}}
SERVESTATIC_USE_FINDERS = True
SERVESTATIC_AUTOREFRESH = False

# Posts may show pictures from other sites. Nothing else comes from outside, and nothing runs inline.
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "https:", "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

# A claim on a turn lapses after so long with no word from its holder.
CLAIM_MINUTES = 60

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "accounts.tokens.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticatedOrReadOnly"],
    "DEFAULT_PARSER_CLASSES": ["games.api.parser.BoundedJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "games.api.schema.EndpointSchema",
    "EXCEPTION_HANDLER": "games.api.errors.explain",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Turnpost",
    "DESCRIPTION": "Play by post: campaigns, characters, posts, turns and their history.",
    "VERSION": "1",
    "COMPONENT_SPLIT_REQUEST": True,
    # Choices stay where they are used, so that no two fields compete for one name in the schema.
    "POSTPROCESSING_HOOKS": [],
    "SERVE_INCLUDE_SCHEMA": False,
}
