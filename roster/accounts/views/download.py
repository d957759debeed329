"""Everything that the site keeps about a handler, as one zip file."""

import json
from contextlib import suppress
from tempfile import TemporaryFile
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.files.storage import default_storage
from django.core.serializers.json import DjangoJSONEncoder
from django.http import FileResponse, HttpResponseBase
from django.views.decorators.http import require_safe

from legion.core.features import features
from roster.accounts.decorators import HandlerRequest, handlers_only

_NOTICES = ("wants_email", "wants_reminders", "hears_news", "discord_id")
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
_DISCORD = ("discord_is_linked", "discord_name", "shows_discord_name", "unlinked_discord_id")
_COMINGS_AND_GOINGS = ("last_login", "last_visit", "password_reset_at", "away_from", "away_until")


@require_safe
@handlers_only
def download(request: HandlerRequest) -> HttpResponseBase:
    handler = request.user
    account = {field: getattr(handler, field) for field in (*_ACCOUNT, *_COMINGS_AND_GOINGS)}
    account |= {field: value for field in _DISCORD if (value := getattr(handler, field))}
    parts = {}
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
