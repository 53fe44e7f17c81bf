from importlib import import_module

from django.apps import AppConfig

from accounts.locks import in_turn


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        # allauth's limiter refuses whoever has waited a second for its lock, as a class that signs in
        # together does. It has no setting for that.
        import_module("allauth.core.internal.ratelimit").cache_lock = in_turn  # type: ignore[attr-defined]
