import datetime as dt
import secrets
from functools import cached_property
from zoneinfo import ZoneInfo

from django.contrib.auth.models import AbstractUser
from django.core.validators import RegexValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone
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
    managed_by = models.ForeignKey(
        "self",
        models.SET_NULL,
        null=True,
        editable=False,
        related_name="managed",
        help_text="The coach who made this account for a child, and who can give it a new code.",
    )
    code_digest = models.CharField(max_length=64, blank=True, editable=False, db_index=True)
    may_invite = models.BooleanField(
        default=True, help_text="Where sign-up is by invitation, their links and codes make new accounts."
    )
    language = models.CharField(max_length=20, blank=True, help_text="Empty for the site's own.")
    time_zone = models.CharField(max_length=64, blank=True, help_text="Empty until a browser has told it.")

    @property
    def zone(self) -> dt.tzinfo:
        return ZoneInfo(self.time_zone) if self.time_zone else timezone.get_default_timezone()

    @property
    def today(self) -> dt.date:
        return timezone.localdate(timezone=self.zone)

    @property
    def name(self) -> str:
        return self.first_name or self.username

    def replace_code(self, digest: str) -> None:
        """Whoever signed in with the old one is signed out, and loses any token that they made."""
        self.code_digest = digest
        self.set_unusable_password()
        self.save(update_fields=["code_digest", "password"])
        self.api_tokens.all().delete()

    def end_other_ways_in(self) -> None:
        """End every token, and take a child out of their coach's care. Call it before saving a new password.

        Whoever knew the old password or code may have made a token, or connected an account of their own.
        """
        if self.code_digest:
            self.socialaccount_set.all().delete()  # type: ignore[attr-defined]
        self.managed_by, self.code_digest = None, ""
        self.api_tokens.all().delete()

    @cached_property
    def is_coach(self) -> bool:
        return self.student_links.exists() or self.coached_classes.exists()


class CoachLink(models.Model):
    """A student's consent that one coach may see them."""

    coach = models.ForeignKey(User, models.CASCADE, related_name="student_links")
    student = models.ForeignKey(User, models.CASCADE, related_name="coach_links")
    personal = models.BooleanField(
        default=False, help_text="Otherwise it came with a class, and it lasts only while they share one."
    )
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["coach", "student"], name="one_link_a_pair")]

    def __str__(self) -> str:
        return f"{self.coach} coaches {self.student}"


class Classroom(models.Model):
    name = models.CharField(max_length=80)
    coaches = models.ManyToManyField(User, related_name="coached_classes")

    class Meta:
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("accounts:class", args=[self.pk])


class Membership(models.Model):
    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="memberships")
    student = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    on_ladder = models.BooleanField(default=False, help_text="The student lets the class see their name.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["classroom", "student"], name="in_a_class_once")]

    def __str__(self) -> str:
        return f"{self.student} in {self.classroom}"


def new_token() -> str:
    return secrets.token_urlsafe(24)


class Invitation(models.Model):
    """A link that a coach hands out. One for students can be used by many; one for a coach, once."""

    token = models.CharField(max_length=40, unique=True, default=new_token)
    coach = models.ForeignKey(User, models.CASCADE, related_name="invitations")
    classroom = models.ForeignKey(Classroom, models.CASCADE, null=True, related_name="invitations")
    for_coach = models.BooleanField(default=False)
    expires = models.DateTimeField()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Invitation from {self.coach}"

    def get_absolute_url(self) -> str:
        return reverse("accounts:join", args=[self.token])


class ApiToken(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=80)
    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name


class Submission(models.Model):
    """A form or an API call that has been taken on. Its key and content are kept as digests."""

    key = models.CharField(max_length=64, primary_key=True)
    content = models.CharField(max_length=64)
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    created = models.DateTimeField(auto_now_add=True, db_index=True)
    reply = models.BinaryField(null=True, help_text="Encrypted; empty until the request is done.")

    def __str__(self) -> str:
        return f"Submission of {self.created}"
