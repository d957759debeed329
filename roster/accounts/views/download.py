"""Everything that the site keeps about a handler, as one zip file."""

import json
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from tempfile import TemporaryFile
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.files.storage import default_storage
from django.core.serializers.json import DjangoJSONEncoder
from django.http import FileResponse, HttpResponseBase
from django.views.decorators.http import require_safe

from legion.core.features import features
from legion.core.models import LogEntry, Notice
from matches.stories.models import Piece
from roster.accounts.decorators import HandlerRequest, handlers_only
from roster.accounts.models import Handler
from roster.accounts.views import market_data, season_data, standing_orders_data
from roster.applications.models import Application
from roster.wrestlers.models import Character, LedgerEntry

_NOTICES = ("wants_email", "wants_reminders", "discord_id")
_STANDING = (
    "vouched_for",
    "barred_at",
    "barred_until",
    "barred_for",
    "writing_hidden",
    "hidden_bios",
)
_CONTACT = ("email", "email_state", "contact")
_ACCOUNT = ("username", *_CONTACT, *_NOTICES, "time_zone", "role", "joined_at", *_STANDING)
_SHEET = ("strength", "speed", "agility", "finisher", "strategy")
_CHARACTER = ("name", "kind", *Character.BIO_FIELDS, "portrait", *_SHEET)

# An app that keeps more about a handler adds a part. Each row's "portrait" is packed too.
PARTS: dict[str, Callable[[Handler], Iterable[Mapping[str, Any]]]] = {
    "applications": lambda handler: (
        Application.objects.visible_to(handler)
        .filter(handler=handler)
        .values(*_CHARACTER, "state", "note", "created_at", "submitted_at", "as_sent")
    ),
    "wrestlers": lambda handler: handler.wrestlers.values(
        *_CHARACTER, "status", "debut_at", "hp", "level", "highest_level", "cups"
    ),
    "ledger": lambda handler: LedgerEntry.objects.filter(wrestler__handler=handler).values(
        "wrestler__name", "season__name", "kind", "hp", "note", "at"
    ),
    **season_data.PARTS,
    **market_data.PARTS,
    **standing_orders_data.PARTS,
    "written_entries": lambda handler: handler.written_entries.values(
        "id", "wrestler__name", "show__season__name", "text", "saved_at"
    ),
    "entry_revisions": lambda handler: handler.entry_revisions.values(
        "entry", "kind", "text", "saved_at"
    ),
    "comments": lambda handler: handler.comments.filter(deleted_at=None).values(
        "text", "created_at", "hidden_at"
    ),
    "feuds": lambda handler: handler.feuds_started.values(
        "name", "synopsis", "started_at", "ended_at"
    ),
    "pieces": lambda handler: Piece.objects.written_by(handler).values(
        "id", "kind", "title", "body", "draft_title", "draft", "handed_in_at", "taken_down_for"
    ),
    "revisions": lambda handler: handler.revisions.values(
        "piece", "kind", "title", "text", "saved_at"
    ),
    "pictures": lambda handler: (
        {"portrait": upload.path, "alt": upload.alt, "uploaded_at": upload.uploaded_at}
        for upload in handler.uploads.all()
    ),
    "api_tokens": lambda handler: handler.api_tokens.values(
        "name", "read_only", "made_at", "last_used_at"
    ),
    "notices": lambda handler: Notice.objects.visible_to(handler).values(
        "subject", "body", "link", "created_at", "read_at"
    ),
    "log": lambda handler: (
        LogEntry.objects.visible_to(handler)
        .filter(actor=handler)
        .values("at", "summary", "reason", "own_interest")
    ),
}
# These are left out while they are empty, so that a league without house rules meets none.
_OF_HOUSE_RULES = {"predictions", "ballots", *market_data.PARTS, *standing_orders_data.PARTS}


@require_safe
@handlers_only
def download(request: HandlerRequest) -> HttpResponseBase:
    handler = request.user
    account = {
        field: getattr(handler, field) for field in (*_ACCOUNT, "last_login", "password_reset_at")
    }
    parts = {name: list(rows_of(handler)) for name, rows_of in PARTS.items()}
    parts = {name: rows for name, rows in parts.items() if rows or name not in _OF_HOUSE_RULES}
    for feature in features():
        for name, rows_of in feature.personal_data.items():
            if (rows := list(rows_of(handler))) or not feature.switches:
                parts[name] = rows
    portraits = {row["portrait"] for rows in parts.values() for row in rows if row.get("portrait")}
    data = {"account": account, **parts}

    file = TemporaryFile()  # noqa: SIM115 (the response closes it)
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        text = json.dumps(data, cls=DjangoJSONEncoder, ensure_ascii=False, indent=2)
        archive.writestr("account.json", text)
        for name in sorted(portraits):
            with suppress(FileNotFoundError), default_storage.open(name) as portrait:
                archive.writestr(name, portrait.read())
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename="my-legion-data.zip")
