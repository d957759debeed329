import re

import pytest
from django.core.files.storage import default_storage
from django.urls import reverse

from legion.core.models import LogEntry
from legion.core.refusals import NotAllowed, Refusal
from matches.stables.actions import disband_stable, edit_stable, found_stable
from matches.stables.feature import FEATURE
from matches.stables.members import accept, decline, invite, leave
from matches.stables.models import Stable
from matches.stables.roles import leader_of
from roster.accounts.actions import close_account
from roster.accounts.bans import bar_account, let_back_in
from roster.wrestlers.careers import set_status
from tests.support.api import Api, failure, ok
from tests.support.people import make_wrestler
from tests.support.pictures import upload
from tests.wording import Says


def names(stable):
    return [member.wrestler.name for member in stable.members.current()]


def test_nothing_is_public_until_the_partner_agrees(fed, form, client):
    stable, partner = form("Ánvils <b>", "A1 A2", agreed=False), fed["A2"]
    pages = ["/wrestlers/stables/", fed["A1"].get_absolute_url(), "/api/v1/stables/"]
    pages.append(reverse("search") + "?q=vils")

    def naming_it():
        return [page for page in pages if f"/stables/{stable.pk}/" in client.get(page).text]

    assert naming_it() == ok(Api().get("stables/"))["results"] == []
    assert client.get(stable.get_absolute_url()).status_code == 404
    assert partner.handler.notices.get().subject == Says("A2", "invited", "Ánvils")
    for other in (fed["A1"].handler, fed.booker):
        with pytest.raises(NotAllowed):
            accept(actor=other, stable=stable, wrestler=partner)

    client.force_login(partner.handler)
    assert "A2 is invited to join Ánvils &lt;b&gt;" in client.get("/").text
    client.post(reverse("stable-accept", args=[stable.pk, partner.pk]))
    client.logout()
    assert len(naming_it()) == 3
    assert [one["name"] for one in ok(Api().get("stables/"))["results"]] == ["Ánvils <b>"]
    assert "Formed by A1 &amp; A2" in client.get(stable.get_absolute_url()).text


def test_ones_own_need_no_asking(fed):
    owner = fed["A1"].handler
    cast = [fed["A1"], make_wrestler("Twin", owner)]
    stable = found_stable(actor=owner, kind="tag-team", name="Twins", members=cast)
    assert Stable.objects.public().get() == stable
    assert not owner.notices.exists()


@pytest.mark.parametrize(
    ("name", "line_up", "cause"),
    [
        (" zoe  CREW", "B1 B2", "already"),
        ("\u0301", "B1 B2", "needed"),
        ("Trio", "B1 B2 A1", "room for 2"),
        ("Solo", "B1", "at least two"),
    ],
)
def test_a_refusal_names_its_cause_and_leaves_nothing(form, name, line_up, cause):
    first = form("Zoë Crew", "A1 A2")
    with pytest.raises(Refusal, match=cause):
        form(name, line_up)
    assert Stable.objects.get() == first


def test_the_leader_runs_it_and_staff_give_reasons(fed, form):
    stable = form("Firm", "A1 A2 B1", "stable")
    with pytest.raises(NotAllowed):
        leave(actor=fed["A2"].handler, stable=stable, wrestler=fed["B1"])
    with pytest.raises(Refusal, match="reason"):
        edit_stable(actor=fed.booker, stable=stable, name="Soft")
    leave(actor=fed.booker, stable=stable, wrestler=fed["B1"], reason="Asked to.")
    assert LogEntry.objects.get(reason="Asked to.").link == stable.get_absolute_url()
    leave(actor=fed["A1"].handler, stable=stable, wrestler=fed["A1"])
    invite(actor=fed["A2"].handler, stable=stable, wrestler=fed["B2"])
    accept(actor=fed["B2"].handler, stable=stable, wrestler=fed["B2"])
    with pytest.raises(Refusal, match="no invitation"):
        decline(actor=fed["A2"].handler, stable=stable, wrestler=fed["B2"])
    assert (stable.name, names(stable)) == ("Firm", ["A2", "B2"])


def test_one_that_never_formed_frees_its_name(fed, form):
    disband_stable(actor=fed["A1"].handler, stable=form("Anvils", "A1 A2", agreed=False))
    assert form("Anvils", "B1 B2") == Stable.objects.get()


def test_closing_an_account_and_retiring(fed, form):
    stable = form("Firm", "A1 A2", "stable")
    invite(actor=fed["A1"].handler, stable=stable, wrestler=fed["B1"])
    for name in ("A1", "B1"):
        close_account(handler=fed[name].handler)
    assert (leader_of(stable), stable.members.invited().count()) == (fed["A2"].handler, 0)
    for name, left in (("A2", ["A1"]), ("A1", [])):
        set_status(actor=fed.booker, wrestler=fed[name], status="retired", reason="Gone.")
        assert (names(stable), Stable.objects.get().disbanded_at is None) == (left, bool(left))


def test_its_story_and_picture_are_hidden_with_their_author(fed, form, client, commissioner):
    stable, author = form("Anvils", "A1 A2"), fed["A1"].handler
    client.force_login(author)
    sent = {"name": "Anvils", "story": "Forged in *fire*."}
    edit = reverse("stable-edit", args=[stable.pk])
    refused = client.post(edit, sent | {"picture": upload(b"words")})
    assert list(refused.context["form"].errors) == ["picture"]
    assert "Forged in" in refused.text
    client.post(edit, sent | {"picture": upload()})
    client.logout()
    picture = Stable.objects.get().picture
    assert default_storage.exists(picture.name)
    (packed,) = FEATURE.personal_data["stable_pictures"](author)
    assert packed["portrait"] == picture.name

    def shown():
        page = client.get(stable.get_absolute_url()).text
        return "<em>fire</em>" in page, picture.url in page, client.get(picture.url).status_code

    bar_account(actor=commissioner, handler=author, reason="Spam.", hide_writing=True)
    assert shown() == (False, False, 404)
    assert ok(Api().get(f"stables/{stable.pk}/"))["story"] == ""
    let_back_in(actor=commissioner, handler=author, reason="A mistake.")
    assert shown() == (True, True, 200)


def test_the_api_founds_answers_and_disbands(fed):
    ours, theirs = Api(fed["A1"].handler), Api(fed["A2"].handler)
    cast = [fed[name].pk for name in ("A1", "A2", "B1")]
    made = ok(ours.post("stables/", {"name": "Firm", "kind": "stable", "members": cast}), 201)
    at = f"stables/{made['id']}/"
    assert failure(Api().get(at))[0] == 404
    joined = ok(theirs.post(f"{at}members/{cast[1]}/accept/"))
    assert ([one["name"] for one in joined["members"]], joined["invited"]) == (["A1", "A2"], [])
    assert [one["name"] for one in ok(ours.get(at))["invited"]] == ["B1"]
    ok(ours.post(f"{at}disband/"), 204)
    after = ok(Api().get(at))
    assert after["disbanded_at"]
    assert after["members"] == joined["members"]


def test_the_menu_marks_the_roster(form, client):
    page = client.get(form("Anvils", "A1 A2").get_absolute_url()).text
    assert re.search(r'href="/wrestlers/"[^>]* aria-current', page)
