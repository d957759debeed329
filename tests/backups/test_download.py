"""The commissioner's download."""

from io import BytesIO

import pytest
from django.apps import apps
from django.core.files.base import ContentFile
from django.utils import timezone

from league.draft.models import RankedChoice, RankedList
from league.entries.models import WrittenEntry
from league.lab.models import Interest, Run
from legion.core.models import LogEntry, Notice
from legion.core.refusals import NotAllowed
from legion.ops.backups import download
from legion.ops.backups.archive import Backup
from legion.ops.backups.restoring import restore
from legion.ops.backups.schema import LOCAL_TABLES
from matches.results.corrections import enter_ruling
from matches.results.models import Outcome, Seal
from matches.shows import actions as shows
from matches.shows.line_ups import give_lucky_word
from matches.shows.models import Show
from matches.stories.models.discord import Webhook
from matches.stories.models.pieces import Piece
from matches.stories.pictures import upload_picture
from roster.accounts.models import Handler, Invitation
from roster.applications.models import Application
from roster.wrestlers.models import Wrestler
from tests.backups.conftest import legion
from tests.backups.files import members, pictures, tables, verifies
from tests.support.leagues import Fed, roll_now
from tests.support.people import PASSWORD, make_handler, sheet_fields
from tests.support.pictures import picture_bytes
from tests.wording import Says, lines_of

pytestmark = pytest.mark.usefixtures("own_folder")
HIDDEN = "for-no-one-else"


def downloaded(client, commissioner):
    client.force_login(commissioner)
    response = client.post("/office/backups/download/")
    assert response["Content-Disposition"].endswith('-download.zip"')
    assert "no-store" in response["Cache-Control"]
    return BytesIO(b"".join(response.streaming_content))


def strategies_in(value):
    if isinstance(value, dict):
        yield from [value["strategy"]] if "strategy" in value else strategies_in([*value.values()])
    elif isinstance(value, list):
        for item in value:
            yield from strategies_in(item)


def league_with_secrets():
    """Returns the fed, and the list that every wrestler has taken up since week 1."""
    fed = Fed()
    fed.show(1, "A1 v B1")
    moves = fed["A1"].strategy
    current = [*moves[::-1], moves[3]]
    Wrestler.objects.update(strategy=current)
    owner = fed["A1"].handler
    for week in (2, 3, 4, 5):
        show = fed.show(week, "A1 v B1", until="announced")
        give_lucky_word(actor=owner, match=show.matches.get(), wrestler=fed["A1"], word=HIDDEN)
    for week in (2, 3, 4):
        shows.lock_show(actor=fed.booker, show=fed.week(week))
    roll_now(actor=fed.booker, show=fed.week(3))
    for week in (2, 3):
        match = fed.week(week).matches.get()
        enter_ruling(actor=fed.booker, match=match, by="forfeit", against=1, reason="Absent.")
    shows.publish_show(actor=fed.booker, show=fed.week(2))

    fields = sheet_fields("Sent in") | {"strategy": current, "strategy_text": HIDDEN}
    Application.objects.create(handler=owner, submitted_at=timezone.now(), **fields)
    draft = Application.objects.create(handler=owner, name=HIDDEN)
    draft.portrait.save("draft.webp", ContentFile(HIDDEN.encode()))
    fed["A1"].portrait.save("public.webp", ContentFile(b"public"))
    piece = Piece.objects.create(kind="promo", started_by=owner, draft=HIDDEN)
    piece.authors.add(owner)
    piece.revisions.create(author=owner, kind="save", text=HIDDEN)
    WrittenEntry.objects.create(show=fed.week(5), wrestler=fed["A1"], text=HIDDEN)
    ranked = RankedList.objects.create(team=fed.teams["A"], filed_by=owner)
    RankedChoice.objects.create(ranked_list=ranked, wrestler=fed["B1"], position=1)
    Interest.objects.create(run=Run.objects.create(key="k", inputs=[HIDDEN]), handler=owner)
    Notice.objects.create(recipient=owner, subject=HIDDEN)
    Invitation.objects.create(token=HIDDEN, made_by=fed.booker, expires_at=timezone.now())
    Webhook.objects.create(pk=1, number="1", token=HIDDEN)
    return fed, current


def test_every_model_is_classed_as_safe_or_sealed():
    """Name a new one in its feature's `backup`."""
    models = {m._meta.label for m in apps.get_models() if m._meta.db_table not in LOCAL_TABLES}
    assert models == download.policies().keys()


def test_a_model_that_is_not_classed_is_left_out(client, commissioner, fed, monkeypatch):
    others = {label: rule for label, rule in download.policies().items() if label != "roster.Team"}
    monkeypatch.setattr(download, "policies", lambda: others)
    assert tables(downloaded(client, commissioner))["roster_team"] == []


def test_discord_logins_and_bans_are_kept_but_no_hidden_name(client, commissioner):
    make_handler("shy", discord_is_linked=True, discord_id="1", discord_name=HIDDEN)
    make_handler("unlinked", unlinked_discord_id=HIDDEN)
    make_handler("banned", unlinked_discord_id="2", barred_at=timezone.now())
    rows = {
        row["username"]: row for row in tables(downloaded(client, commissioner))["roster_handler"]
    }
    assert HIDDEN not in str(rows)
    assert (rows["shy"]["discord_is_linked"], rows["shy"]["discord_id"]) == (True, "1")
    assert rows["banned"]["unlinked_discord_id"] == "2"


def test_it_holds_nothing_sealed(client, commissioner):
    _, current = league_with_secrets()
    file = downloaded(client, commissioner)

    published = Outcome.objects.published().rolls().get()
    secrets = [
        HIDDEN,
        client.session.session_key,
        Outcome.objects.get(kind="roll", published_at=None).bout["seed"],
        *Seal.objects.exclude(pk=published.seal_id).values_list("secret", flat=True),
        *Handler.objects.exclude(pk=commissioner.pk).values_list("password", flat=True),
    ]
    everything, found = b"".join(members(file).values()).decode(), tables(file)
    assert [secret for secret in secrets if secret in everything] == []
    assert published.seal.secret in everything
    lists = list(strategies_in(found))
    assert len(lists) > 20
    assert all(len(moves) < len(current) for moves in lists)
    assert current[:15] not in lists
    assert found["league_rankedchoice"] == found["lab_interest"] == []
    assert list(pictures(file)) == ["media/portraits/public.webp"]


def test_a_sealed_entrys_pictures_stay_out_but_a_published_storys_go_in(client, commissioner, fed):
    writer = fed["A1"].handler
    printed, _ = (
        upload_picture(actor=writer, file=BytesIO(picture_bytes(colour=colour)), alt=colour)
        for colour in ("red", "blue")
    )
    Piece.objects.create(started_by=writer, handed_in_at=timezone.now(), body=printed.markdown)
    assert len(pictures(downloaded(client, commissioner))) == 2

    fed.show(1, fed.booking("A1 v B1", is_written=True), until="announced")
    file = downloaded(client, commissioner)
    assert list(pictures(file)) == [f"media/{printed.path}"]
    assert [row["alt"] for row in tables(file)["stories_upload"]] == ["red"]


def test_it_restores_to_a_working_league(transactional_db, client, commissioner):
    fed, _ = league_with_secrets()
    moves = fed["A1"].moves
    restore(Backup(downloaded(client, commissioner)), discard=True)

    assert not client.login(username="a1", password=PASSWORD)
    assert client.login(username="commissioner", password=PASSWORD)
    assert list(fed["A1"].strategy_list) == moves
    assert "set their strategy list" in fed["A1"].handler.notices.get().body
    assert not Show.objects.get(week=5).rolls_on_lock
    for week in (3, 4, 5):
        show = fed.week(week)
        assert (
            Seal.objects.get(match__show=show).commitment in client.get(f"/shows/{show.pk}/").text
        )
        roll_now(actor=fed.booker, show=show)
        shows.publish_show(actor=fed.booker, show=show)
    assert [bool(verifies(client, roll)) for roll in Outcome.objects.rolls()] == [True] * 4
    assert client.get(fed.week(2).matches.get().get_absolute_url()).status_code == 200


def test_the_page_warns_of_rolls_that_it_would_leave_out(client, commissioner, fed):
    client.force_login(commissioner)
    assert Says("not yet published") not in lines_of(client.get("/office/backups/").text)
    show = fed.show(1, "A1 v B1", "A2 v B2", until="rolled")
    assert Says("not yet published", show) in lines_of(client.get("/office/backups/").text)


def test_it_is_the_commissioners_alone_and_is_logged_and_limited(client, commissioner, booker):
    with pytest.raises(NotAllowed):
        download.download_backup(actor=booker)
    for _ in range(5):
        downloaded(client, commissioner)
    assert "The limit is 5 backup" in client.post("/office/backups/download/", follow=True).text
    logged = LogEntry.objects.visible_to(None).filter(summary__startswith="downloaded a backup")
    assert [entry.actor for entry in logged] == [commissioner] * 5


@pytest.mark.slow
def test_restoring_one_says_who_can_log_in(client, commissioner, tmp_path):
    make_handler("linked", discord_is_linked=True, discord_id="1")
    file = downloaded(client, commissioner)
    file.seek(0)
    done = legion("restore", "-", "--data", tmp_path / "new", input=file.read())
    assert done.status == 0, done.err
    assert "a reset link, or Discord login if they had linked it" in done.err
