"""Accounts that a coach makes for children with no email address. They sign in with a printed code."""

import hashlib
import re
import secrets
import unicodedata
from dataclasses import dataclass

from django.db import transaction
from django.utils.text import slugify
from django.utils.translation import gettext as _

from accounts.classes import enrol, lock_class
from accounts.links import link
from accounts.models import Classroom, User
from accounts.refusal import Refused
from accounts.sign_up import may_add_people

ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
"""The characters of a code. It has no I, L, O, 0 or 1, which children mix up."""
CODE_LENGTH = 12
MOST_MANAGED = 500
LONGEST_NAME = 100
_LIST_MARK = re.compile(r"^(?:\d{1,3}[.)]?|[-*•])\s+")


@dataclass(frozen=True)
class Slip:
    """A child's sign-in code, to be printed. The code exists in the clear nowhere else."""

    name: str
    username: str
    code: str


def names_in(text: str) -> list[str]:
    """The names in the text, one a line, as pasted from a register or from a spreadsheet's columns."""
    lines = (" ".join(line.split()) for line in unicodedata.normalize("NFC", text).splitlines())
    lines = ("".join(filter(str.isprintable, line)) for line in lines)
    names = [name for line in lines if (name := _LIST_MARK.sub("", line).strip())]
    for name in names:
        if len(name) > LONGEST_NAME:
            raise Refused(_("“%(name)s…” is too long. Put one name on each line.") % {"name": name[:30]})
    return names


@transaction.atomic
def create_managed(coach: User, classroom: Classroom, names: list[str]) -> list[Slip]:
    if not may_add_people(coach):
        raise Refused(_("New accounts are not yours to make on this site. Ask whoever runs it."))
    if not names:
        raise Refused(_("Paste at least one name."))
    if coach.managed.count() + len(names) > MOST_MANAGED:
        raise Refused(_("A coach can manage at most %(limit)d accounts.") % {"limit": MOST_MANAGED})
    lock_class(classroom)
    _refuse_repeats(classroom, names)
    children = [
        User.objects.create_user(_free_username(one), first_name=one, managed_by=coach, may_invite=False)
        for one in names
    ]
    enrol(classroom, children, on_ladder=True)
    coaches = list(classroom.coaches.all())
    for child in children:
        for one in coaches:
            link(one, child, personal=one == coach)
    return [new_code(child) for child in children]


def new_code(child: User) -> Slip:
    if child.has_usable_password():
        raise Refused(_("%(name)s now signs in with a password of their own.") % {"name": child.name})
    code = "".join(secrets.choice(ALPHABET) for _place in range(CODE_LENGTH))
    child.replace_code(_digest(code))
    return Slip(child.name, child.username, "-".join(re.findall("....", code)))


def holder_of(code: str) -> User | None:
    """The child who signs in with this code. Setting a password ends a code."""
    return User.objects.filter(code_digest=_digest(code), is_active=True).first()


def _refuse_repeats(classroom: Classroom, names: list[str]) -> None:
    taken = {name.casefold() for name in classroom.memberships.values_list("student__first_name", flat=True)}
    for name in names:
        if name.casefold() in taken:
            raise Refused(
                _("%(name)s would be in this class twice. If there are two, add an initial.") % {"name": name}
            )
        taken.add(name.casefold())


def _digest(code: str) -> str:
    # A code is 59 random bits, so a fast hash is enough.
    return hashlib.sha256(re.sub(r"[^A-Z0-9]", "", code.upper()).encode()).hexdigest()


def _free_username(name: str) -> str:
    """An unused username. It shows in addresses, so it holds one word of the name at most."""
    stem = slugify(name).split("-")[0][:20] or "player"
    while True:
        username = f"{stem}-{secrets.randbelow(900_000) + 100_000}"
        if not User.objects.filter(username__iexact=username).exists():
            return username
