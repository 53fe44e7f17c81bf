"""One settings file for both ways of running. docs/operating.md lists the variables."""

import os
from pathlib import Path
from typing import Any

import django_stubs_ext
from csp.constants import NONE, SELF

import translations
from elocoach import environment, front_end

django_stubs_ext.monkeypatch()

DATA_FOLDER = environment.data_folder()
SECRET_KEY = environment.secret_key(DATA_FOLDER)
DEBUG = False
DATABASES = {"default": environment.database(DATA_FOLDER)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
REDIS_URL = os.environ.get("REDIS_URL", "")
_YES = ("on", "1", "true", "yes")
DEMO = environment.choice("ELOCOACH_DEMO", *_YES, "off", "0", "false", "no") in _YES
SIGN_UP = environment.choice("ELOCOACH_SIGN_UP", "open", "invited", "closed")
MOST_GAMES = environment.number("ELOCOACH_MOST_GAMES", 200_000)
MOST_STORAGE_MB = environment.number("ELOCOACH_MOST_STORAGE_MB", 2048)
MOST_QUEUED_REVIEWS = environment.number("ELOCOACH_MOST_QUEUED_REVIEWS", 5000)
_engine = os.environ.get("ELOCOACH_BROWSER_ENGINE", "")
BROWSER_ENGINE: Any = None if _engine == "off" else Path(_engine or DATA_FOLDER / "browser-engine")

# Throttles count here. In the database they hold across web processes and while Redis is down.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "cache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    }
}

_public = environment.web_address("ELOCOACH_URL")
PUBLIC_URL = _public.geturl().rstrip("/")
"""The address for links in email; empty if the site has no public one."""
SOURCE_URL = environment.web_address("ELOCOACH_SOURCE_URL").geturl()
_named_hosts = [_public.hostname, *os.environ.get("ELOCOACH_HOSTS", "").replace(",", " ").split()]
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *filter(None, _named_hosts)]
CSRF_TRUSTED_ORIGINS = [f"{_public.scheme}://{_public.netloc}"] if _public.netloc else []
PROXY_COUNT = environment.number("ELOCOACH_PROXIES", 0, least=0)
if _public.scheme == "https":
    # The web server speaks no HTTPS, so there is a proxy.
    PROXY_COUNT = max(1, PROXY_COUNT)
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    # A browser cannot be made to forget HSTS. Longer, subdomains and preloading are the operator's to add.
    SECURE_HSTS_SECONDS = 3600
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "script-src": [SELF, front_end.import_map_hash()],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "frame-ancestors": [NONE],
    }
}

INSTALLED_APPS = [
    "accounts",
    "jobs",
    "games",
    "ratings",
    "findings",
    "openings",
    "coaching",
    "practice",
    "play",
    "teaching",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.lichess",
    "csp",
    "django_htmx",
    "rest_framework",
    "drf_spectacular",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "elocoach.middleware.shared_computers.leave_nothing_behind",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.preferences.with_the_users_preferences",
    "accounts.sign_up.remember_invitations",
    "elocoach.request_limits.refuse_oversized_requests",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "elocoach.middleware.undeclared.RefuseUndeclared",
    "elocoach.middleware.collisions.ExplainCollisions",
]

ROOT_URLCONF = "elocoach.urls"
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [environment.asset_folder("templates")],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.context.installation",
                "elocoach.browser_engine.front_end",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.contrib.humanize.templatetags.humanize",
                "translations.filters",
                "accounts.request_keys",
            ],
        },
    }
]

STATIC_URL = "/static/"
STATICFILES_DIRS = [environment.asset_folder("static")]
WHITENOISE_USE_FINDERS = True

# Pasted PGN arrives as a form field, which Django holds in memory.
DATA_UPLOAD_MAX_MEMORY_SIZE = 10 * 1024 * 1024

LANGUAGE_CODE = translations.LANGUAGE
LOCALE_PATHS = [translations.CATALOGUES]
TIME_ZONE = os.environ.get("ELOCOACH_TIME_ZONE", "UTC")

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
ACCOUNT_ADAPTER = "accounts.adapter.Accounts"
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*", "password2*"]
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[EloCoach] "
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_FORMS = {"add_email": "accounts.mail.AddressForm"}
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_USERNAME_BLACKLIST = ["demo"]
ACCOUNT_USERNAME_VALIDATORS = "accounts.models.USERNAME_VALIDATORS"
# A class signs up and in together from one address; guessing is limited by account as well.
ACCOUNT_RATE_LIMITS = {
    "export": "10/h/user",
    "signup": "60/m/ip",
    "wrong_code": "120/m/ip",
    "login": "120/m/ip",
    "login_failed": "30/m/ip,5/5m/key",
}
ALLAUTH_TRUSTED_PROXY_COUNT = PROXY_COUNT
SOCIALACCOUNT_ADAPTER = "games.lichess_sign_in.LichessSignIn"
SOCIALACCOUNT_QUERY_EMAIL = False
SOCIALACCOUNT_PROVIDERS = {
    "lichess": {"API_URL": (os.environ.get("LICHESS_URL") or "https://lichess.org").rstrip("/")}
}

globals().update(environment.mail())
DEFAULT_FROM_EMAIL = os.environ.get("ELOCOACH_MAIL_FROM") or "elocoach@localhost"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "accounts.tokens.BearerToken",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PAGINATION_CLASS": "accounts.api.base.Pages",
    "EXCEPTION_HANDLER": "accounts.api.base.explain_error",
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_THROTTLE_CLASSES": [
        "rest_framework.throttling.UserRateThrottle",
        "rest_framework.throttling.ScopedRateThrottle",
    ],
    "DEFAULT_THROTTLE_RATES": {
        "user": "600/min",
        "calculator": "300/min",
        "engine": "120/min",
        "export": "10/hour",
    },
    # An error may echo a lone surrogate, which UTF-8 cannot carry.
    "UNICODE_JSON": False,
    "NUM_PROXIES": PROXY_COUNT,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "EloCoach",
    "VERSION": "1",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "POSTPROCESSING_HOOKS": ["schemas.replies.add_components", "accounts.request_keys.describe_header"],
}

JOB_TABLE = "elocoach.pipeline.JOBS"
FEED_TABLE = "elocoach.pipeline.FEEDS"
EVENT_TABLE = "elocoach.pipeline.FOLLOWERS"
# An installation's own kinds of job, each with its queue and the dotted path of its function.
JOB_KINDS: dict[str, tuple[str, str]] = {}

JOB_LEASE_SECONDS = float(os.environ.get("ELOCOACH_LEASE_SECONDS", "30"))
WORKER_IDLE_SECONDS = environment.number("ELOCOACH_IDLE_SECONDS", 20)

CELERY_BROKER_URL = REDIS_URL
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_connect_timeout": 2}
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_HIJACK_ROOT_LOGGER = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"format": "%(asctime)s %(levelname)s %(name)s[%(process)d] %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["stderr"], "level": os.environ.get("ELOCOACH_LOG_LEVEL", "WARNING").upper()},
    "loggers": {"django": {"handlers": [], "level": "WARNING"}, "celery": {"level": "WARNING"}},
}
