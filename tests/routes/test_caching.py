"""No browser or proxy keeps what only a login or a token may see."""

from django.test import Client

from roster.accounts.tokens import make_token
from tests.support.people import make_wrestler


def test_a_public_page_is_stored_only_as_the_public_sees_it(client, handler):
    wrestler = make_wrestler("Ann", handler)
    secret = make_token(handler=handler, name="bot", read_only=True)
    bot = Client(headers={"authorization": f"Bearer {secret}"})
    client.force_login(handler)
    page, data = wrestler.get_absolute_url(), f"/api/v1/wrestlers/{wrestler.pk}/"
    for reader, url in ((client, page), (client, data), (bot, data)):
        assert "no-store" in reader.get(url)["Cache-Control"]
        assert "Cache-Control" not in Client().get(url)
