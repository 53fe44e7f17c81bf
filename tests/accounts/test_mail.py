import email
import email.policy
import re

import pytest
from aiosmtpd.controller import Controller
from django.contrib.auth import get_user
from django.core.exceptions import ImproperlyConfigured

from accounts.models import User
from accounts.tokens import create_token
from elocoach import environment
from tests.accounts.test_signing_in import NEW, signs_in
from tests.servers import free_port

pytestmark = pytest.mark.django_db


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        self.append((envelope.rcpt_tos, re.findall(r"http://testserver(/\S+)", message.get_content())))
        return "250 OK"


@pytest.fixture
def use_mail(settings, monkeypatch):
    def configure(url):
        monkeypatch.setenv("EMAIL_URL", url)
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        for name, value in environment.mail().items():
            setattr(settings, name, value)

    return configure


@pytest.fixture
def inbox(use_mail):
    """Of a real SMTP server on loopback."""
    server = Controller(Inbox(), hostname="127.0.0.1", port=free_port())
    server.start()
    use_mail(f"smtp://127.0.0.1:{server.port}")
    yield server.handler
    server.stop()


def add_address(client, address):
    return client.post("/accounts/email/", {"email": address, "action_add": ""}, follow=True).text


def test_an_address_shows_at_once_and_a_confirmed_one_changes_only_by_its_link(signed_in, inbox):
    assert "on its way to ada@example.org" in add_address(signed_in, "ada@example.org")
    assert "ada@example.org" in signed_in.get("/settings/").text
    assert inbox[0][0] == ["ada@example.org"]
    signed_in.post(inbox[0][1][0])
    assert "not confirmed" not in signed_in.get("/accounts/email/").text
    add_address(signed_in, "new@example.org")
    assert get_user(signed_in).email == "ada@example.org"
    signed_in.post(inbox[1][1][0])
    assert get_user(signed_in).email == "new@example.org"


def test_a_reset_by_mail_ends_the_old_password_and_every_token(signed_in, player, inbox):
    token = create_token(player, "laptop")
    add_address(signed_in, "ada@example.org")
    signed_in.logout()
    signed_in.post("/accounts/password/reset/", {"email": "ada@example.org"})
    signed_in.post(signed_in.get(inbox[-1][1][0]).url, {"password1": NEW, "password2": NEW})
    assert signed_in.get("/api/v1/me/", headers={"Authorization": f"Bearer {token}"}).status_code == 401
    assert signs_in(signed_in, NEW)


def test_a_site_without_mail_saves_the_address_and_claims_to_send_nothing(signed_in, use_mail):
    use_mail("")
    for address in ("ada@example.org", "new@example.org"):
        page = add_address(signed_in, address)
        assert ("is saved" in page, "on its way" in page, "not confirmed" in page) == (True, False, False)
        assert User.objects.get().email == address


def test_a_mail_server_that_is_down_is_owned_up_to(signed_in, use_mail):
    use_mail(f"smtp://127.0.0.1:{free_port()}")
    page = add_address(signed_in, "ada@example.org")
    assert ("could not be sent" in page, "on its way" in page) == (True, False)


def test_without_mail_no_reset_link_is_printed_and_an_admin_hands_one_over(
    client, admin_client, make_user, use_mail, capfd, caplog
):
    use_mail("")
    ada = make_user("ada", email="ada@example.org")
    asked = client.post("/accounts/password/reset/", {"email": ada.email}, follow=True)
    assert "Ask whoever runs it" in asked.text
    assert "/reset/key/" not in "".join(capfd.readouterr()) + caplog.text
    chosen = {"action": "make_reset_links", "_selected_action": ada.pk}
    link = re.search(
        r"/accounts/password/reset/key/[^<]+", admin_client.post("/admin/accounts/user/", chosen).text
    )[0]
    client.post(client.get(link).url, {"password1": NEW, "password2": NEW})
    assert signs_in(client, NEW)
    assert client.get(link, follow=True).context["token_fail"]


@pytest.mark.parametrize(
    ("url", "port", "way"),
    [
        ("smtp+ssl://me:secret@mail.example", 465, "SSL"),
        ("smtps://me:secret@mail.example", 465, "SSL"),
        ("smtp://me:secret@mail.example:465", 465, "SSL"),
        ("smtp+tls://mail.example", 587, "TLS"),
        ("smtp://me:secret@mail.example:587", 587, "TLS"),
    ],
)
def test_a_mail_password_never_travels_in_the_clear(monkeypatch, url, port, way):
    monkeypatch.setenv("EMAIL_URL", url)
    found = environment.mail()
    assert (found["EMAIL_PORT"], [one for one in ("SSL", "TLS") if found[f"EMAIL_USE_{one}"]]) == (
        port,
        [way],
    )


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("mail.example", "must start with"),
        ("stmp://me:secret@mail.example", "must start with"),
        ("smtp://me:secret@", "no host"),
        ("smtp://me:secret@mail.example:tls", "port"),
        ("smtp://me:secret/x@mail.example", "%2F"),
        ("smtp://me:secret@mail.example?tls=true", "Nothing may follow"),
    ],
)
def test_a_mail_address_that_is_not_understood_stops_the_start(monkeypatch, url, cause):
    monkeypatch.setenv("EMAIL_URL", url)
    with pytest.raises(ImproperlyConfigured, match=cause) as refusal:
        environment.mail()
    assert "secret" not in str(refusal.value)
