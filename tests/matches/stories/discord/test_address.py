import pytest

from legion.core.refusals import Refusal
from matches.stories.discord.address import read_address
from tests.support.discord import ADDRESS, NUMBER, TOKEN

PATH = f"/api/webhooks/{NUMBER}/{TOKEN}"


@pytest.mark.parametrize(
    "text",
    [
        f" {ADDRESS}/\n",
        f"<{ADDRESS}?wait=true>",
        f"HTTPS://Canary.Discord.com{PATH}",
        f"https://ptb.discordapp.com/api/v9/webhooks/{NUMBER}/{TOKEN}",
    ],
)
def test_an_address_is_read_as_people_paste_it(text):
    assert read_address(text) == (NUMBER, TOKEN, "")


def test_a_thread_is_kept_and_the_token_is_not_printed():
    address = read_address(f"{ADDRESS}?thread_id={NUMBER}")
    assert address.thread == NUMBER
    assert TOKEN not in repr(address)


@pytest.mark.parametrize(
    "text",
    [
        "",
        f"http://discord.com{PATH}",
        f"https://discord.com:443{PATH}",
        f"https://me@discord.com{PATH}",
        f"https://discord.com@league.example{PATH}",
        f"https://discord.com.league.example{PATH}",
        f"https://www.discord.com{PATH}",
        f"https://di\N{LATIN SMALL LETTER LONG S}cord.com{PATH}",
        f"https://discord.com/api/webhooks/{NUMBER}",
        f"{ADDRESS}/github",
        f"{ADDRESS}/../..",
        f"{ADDRESS}\r\nHost: league.example",
        f"{ADDRESS}#top",
        f"{ADDRESS}?thread_id=general",
        f"{ADDRESS}?thread_id={NUMBER}&thread_id={NUMBER}",
        ADDRESS * 9,
    ],
)
def test_anything_else_is_refused_without_being_repeated(text):
    with pytest.raises(Refusal) as refusal:
        read_address(text)
    assert TOKEN not in str(refusal.value)
