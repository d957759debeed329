import pytest

from legion.core.models import LogEntry, Notice
from legion.core.refusals import NotAllowed, Refusal
from legion.engine.sheets import format_strategy
from roster.wrestlers.editing import edit_bio, set_strategy
from tests.support.people import make_wrestler
from tests.wording import Says


@pytest.fixture
def wrestler(handler):
    return make_wrestler("Mine", handler)


def test_a_handler_edits_their_own_without_a_log_entry(client, wrestler):
    backwards = wrestler.strategy_list[::-1]
    client.post(f"/wrestlers/{wrestler.pk}/bio/", {"persona": "New", "name": "Sneaky"})
    moves = {"strategy_text": format_strategy(backwards), "finisher": "Newer"}
    client.post(f"/wrestlers/{wrestler.pk}/moves/", moves)
    wrestler.refresh_from_db()
    assert (wrestler.name, wrestler.persona, wrestler.finisher) == ("Mine", "New", "Newer")
    assert wrestler.strategy_list == backwards
    assert not LogEntry.objects.exists()


def test_only_staff_rename_and_only_to_a_free_name(handler, booker, wrestler):
    make_wrestler("Zoë")
    with pytest.raises(NotAllowed):
        edit_bio(actor=handler, wrestler=wrestler, fields={"name": "New"}, reason="Please")
    with pytest.raises(Refusal, match="taken"):
        edit_bio(actor=booker, wrestler=wrestler, fields={"name": "ZOË"}, reason="Asked")
    with pytest.raises(Refusal, match="reason"):
        edit_bio(actor=booker, wrestler=wrestler, fields={"name": "New"})
    edit_bio(actor=booker, wrestler=wrestler, fields={"name": "New"}, reason="Asked")
    assert (wrestler.name_key, LogEntry.objects.get().summary) == ("new", "renamed Mine as New")


def test_staff_renaming_their_own_is_own_interest(booker):
    own = make_wrestler("Own", booker)
    edit_bio(actor=booker, wrestler=own, fields={"name": "Owner"}, reason="Rebrand")
    assert LogEntry.objects.get().own_interest


def test_staff_file_a_list_blind_with_a_reason(client, handler, booker, wrestler):
    client.force_login(booker)
    address = f"/wrestlers/{wrestler.pk}/moves/"
    blank = client.get(address)
    assert not blank.context["form"]["strategy_text"].value()
    assert blank.context["picker"]["entries"] == []
    backwards = wrestler.strategy_list[::-1]
    filed = {"strategy_text": format_strategy(backwards), "finisher": "The End"}
    assert list(client.post(address, filed).context["form"].errors) == ["reason"]
    client.post(address, filed | {"reason": "Sent by message"})
    wrestler.refresh_from_db()
    assert wrestler.strategy_list == backwards
    entry = LogEntry.objects.get()
    assert (entry.summary, entry.reason) == (Says("filed", "list", "Mine"), "Sent by message")
    assert Notice.objects.get().recipient == handler


def test_an_illegal_list_is_refused(handler, wrestler):
    with pytest.raises(Refusal, match="14 entries"):
        set_strategy(actor=handler, wrestler=wrestler, strategy=wrestler.strategy_list[1:])
