"""The part of an address that names a user: `<name:username>`."""

from django.urls import register_converter
from django.urls.converters import StringConverter


class Username(StringConverter):
    """Anything else is no one's name, and a NUL would be an error in Postgres."""

    regex = r"[\w.@+-]+"


register_converter(Username, "name")
