from django.contrib.auth.models import AbstractUser
from django.core.validators import RegexValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

# A username is part of its pages' addresses, where "." and ".." would mean something else.
USERNAME_VALIDATORS = [
    RegexValidator(
        r"^\w[\w.@+-]*\Z", _("Start with a letter or digit, then use letters, digits and @ . + - _ only.")
    )
]


class User(AbstractUser):
    """A player, a coach or an admin: one account can be all three."""

    is_demo = models.BooleanField(
        default=False, editable=False, help_text="The simulated player whose pages anyone may open."
    )
