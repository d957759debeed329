"""From EMAIL_URL to a mail server that encrypts, refuses or hangs."""

import ssl
from base64 import b64decode

import pytest
from django.utils import timezone

from legion import settings as real_settings
from legion.core import mail
from legion.core.models import Notice
from legion.core.notices import notify
from legion.core.queue import Respite
from legion.core.tasks import mail_notice
from legion.ops.failures import current_failures
from legion.serving.errors import StartupError
from legion.settings import connections
from tests.support.people import make_handler

LOGIN = "ann:hunter%402@"


@pytest.fixture
def send(smtp, certificate, mail_server, settings, monkeypatch):
    """Sends a notice by way of the address given, to a server whose certificate is trusted."""
    smtp.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    smtp.tls.load_cert_chain(certificate)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    monkeypatch.setenv("DEFAULT_FROM_EMAIL", "Office <office@example.org>")
    monkeypatch.setattr(mail, "_respite", Respite(seconds=60))
    settings.EMAIL_BACKEND = real_settings.EMAIL_BACKEND
    settings.DEFAULT_FROM_EMAIL = "office@example.org"
    keen = make_handler("keen", email="keen@example.org")

    def send(scheme="smtp+tls", options="", host="127.0.0.1", public_url=""):
        address = f"{scheme}://{LOGIN}{host}:{smtp.server_address[1]}{options}"
        monkeypatch.setenv("EMAIL_URL", address)
        for name, value in connections.mail_server(public_url).items():
            setattr(settings, name, value)
        notify([keen], "News")

    return send


def logins(smtp):
    """Each password that the server was given, and whether it came encrypted."""
    sent = [(line, is_secure) for line, is_secure in smtp.heard if line.startswith("AUTH")]
    return [(b64decode(line.split()[2]).split(b"\0")[2], is_secure) for line, is_secure in sent]


def try_again():
    Notice.objects.exclude(mail_due_at=None).update(mail_due_at=timezone.now())
    for notice in Notice.objects.all():
        mail_notice(notice.pk)


@pytest.mark.parametrize(
    ("scheme", "options"),
    [
        ("smtp+tls", ""),
        ("smtp+ssl", ""),
        ("smtp", "?tls=True"),
        ("smtp", "/?TLS=1&ssl=False"),
        ("smtp", "?use_tls=yes"),
        ("smtp", "?EMAIL_USE_TLS=True"),
        ("smtp", "?ssl=True"),
        ("smtp+tls", "?tls=True"),
    ],
)
def test_every_way_of_asking_for_encryption_gets_it(smtp, send, scheme, options):
    smtp.starts_secure = scheme == "smtp+ssl" or options == "?ssl=True"
    send(scheme, options)
    assert logins(smtp) == [(b"hunter@2", True)]
    assert [message["To"] for message in smtp.messages] == ["keen@example.org"]


@pytest.mark.parametrize(
    ("scheme", "options"),
    [
        ("smtp", "?starttls=True"),
        ("smtp", "?tls"),
        ("smtp", "?tls=please"),
        ("smtp", "?tls=True&ssl=True"),
        ("smtp+ssl", "?tls=True"),
        ("smtp+tls", "?tls=False"),
    ],
)
def test_an_unclear_option_stops_the_start(send, scheme, options):
    with pytest.raises(StartupError, match=r"EMAIL_URL.* one kind of encryption"):
        send(scheme, options)


@pytest.mark.parametrize("scheme", ["smtp+tls", "smtp+ssl"])
@pytest.mark.parametrize("fault", ["an unknown signer", "another name"])
def test_no_password_goes_to_a_server_with_a_bad_certificate(
    smtp, send, monkeypatch, scheme, fault
):
    smtp.starts_secure = scheme == "smtp+ssl"
    if fault == "an unknown signer":
        monkeypatch.delenv("SSL_CERT_FILE")
    send(scheme, host="localhost" if fault == "another name" else "127.0.0.1")
    assert logins(smtp) == smtp.messages == []
    assert "No secure connection" in current_failures().get().cause


def test_no_password_goes_to_a_server_that_offers_no_encryption(smtp, send):
    smtp.tls = None
    send("smtp", "?tls=True")
    assert logins(smtp) == smtp.messages == []
    assert "doesn't offer that encryption" in current_failures().get().cause


@pytest.mark.parametrize(
    ("public_url", "name"),
    [
        ("https://fed.example.org:8443", "fed.example.org"),
        ("https://192.0.2.7", "example.org"),
        ("https://localhost", "example.org"),
        ("", "example.org"),
    ],
)
def test_the_site_gives_a_full_name_and_never_its_machines(smtp, send, public_url, name):
    send(public_url=public_url)
    assert {line for line, _ in smtp.heard if line.startswith("ehlo")} == {f"ehlo {name}"}
    assert smtp.messages[0]["Message-ID"].endswith(f"@{name}>")


@pytest.mark.parametrize(
    ("step", "reply", "cause"),
    [
        ("CALL", "554 go away", "hung up"),
        ("AUTH", "535 no", "user name or password"),
        ("MAIL", "550 no", "DEFAULT_FROM_EMAIL"),
        ("RCPT", "450 not now", "a handler's address"),
        ("MESSAGE", "554 spam", "refused the message"),
    ],
)
def test_a_refused_letter_is_explained_and_goes_once_later(smtp, send, caplog, step, reply, cause):
    smtp.replies[step] = reply
    send()
    assert cause in current_failures().get().cause
    assert "hunter" not in caplog.text
    smtp.replies.clear()
    try_again()
    try_again()
    assert len(smtp.messages) == 1
    assert not current_failures()


@pytest.mark.parametrize("step", ["CALL", "EHLO", "AUTH", "RCPT", "MESSAGE"])
def test_a_server_that_hangs_is_left_alone_for_a_while(smtp, send, settings, monkeypatch, step):
    calls, patience = [], settings.EMAIL_TIMEOUT
    smtp.replies[step], smtp.on_call = None, lambda: calls.append(step)
    settings.EMAIL_TIMEOUT = 0.5
    send()
    send()
    assert "hung up" in current_failures().get().cause
    assert calls == [step]
    smtp.replies.clear()
    settings.EMAIL_TIMEOUT = patience
    monkeypatch.setattr(mail, "_respite", Respite(seconds=60))
    try_again()
    assert len(smtp.messages) == 2


@pytest.mark.slow
def test_a_letter_that_was_taken_is_not_sent_again_for_want_of_a_goodbye(smtp, send, settings):
    smtp.replies["QUIT"], settings.EMAIL_TIMEOUT = None, 2
    send()
    try_again()
    assert len(smtp.messages) == 1
