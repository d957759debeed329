"""What must change in a league that has just been restored."""

from datetime import UTC

from django.apps import apps

from legion.core.actions import action
from legion.core.cache import renew_edition
from legion.core.features import features
from legion.core.log import record
from legion.core.models import LogEntry, Outgoing
from legion.core.notices import notify
from legion.core.signals import download_restored, league_restored
from legion.core.timeline import clock_stopped
from legion.engine.phrases import join_names
from legion.ops.backups.manifest import Kind, Manifest
from matches.standing_orders.in_use import is_in_use
from roster.accounts.models import Handler
from roster.seasons.house_rules import HouseRule

_FRESH_DICE = (
    "Anything done after that is undone. Every match that was still to be rolled has a fresh "
    "secret, and so a new commitment and lock code."
)
_WAS_A_DOWNLOAD = (
    "It was a download, which leaves out what is sealed: every handler should set their strategy "
    "list and lucky words again. Shows under way roll only when staff press Roll."
)


@clock_stopped()  # Or a show that is overdue would roll with the secrets of the backup.
@action
def reopen_league(backup: Manifest) -> LogEntry:
    """Returns the public record of the restore."""
    renew_edition()
    league_restored.send()
    _drop_waiting_mail()
    consequences = _FRESH_DICE
    if backup.kind == Kind.DOWNLOAD:
        download_restored.send()
        consequences += f" {_WAS_A_DOWNLOAD}{_what_else_is_lost()}"
    source = f"from a backup of {backup.taken_at.astimezone(UTC):%Y-%m-%d %H:%M} UTC"
    record(None, f"restored the league {source}", reason=consequences)
    # Never e-mailed, or trying a backup out on a spare machine would write to the whole league.
    subject = f"The league was restored {source}"
    notify(Handler.objects.all(), subject, body=consequences, link="/log/", spoils=True)
    return LogEntry.objects.latest("pk")


def _what_else_is_lost() -> str:
    words = {rule: what for one in features() for rule, what in one.lost_in_download.items()}
    lost = [words[rule] for rule in HouseRule if rule in words and is_in_use(rule)]
    return f" It also leaves out {join_names(lost)}." if lost else ""


def _drop_waiting_mail() -> None:
    """Whatever was waiting, or has fallen due since, may well have gone out already."""
    for model in apps.get_models():
        if issubclass(model, Outgoing):
            model._base_manager.exclude(mail_due_at=None).update(mail_due_at=None)
