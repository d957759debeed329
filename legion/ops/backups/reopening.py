"""What must change in a league that has just been restored."""

from datetime import UTC

from django.apps import apps

from league.market.clock import call_off_rounds_without_their_bids
from league.votes.counting import extend_votes_without_their_ballots
from legion.core.actions import action
from legion.core.editions import renew_edition
from legion.core.features import features
from legion.core.log import record
from legion.core.models import LogEntry, Outgoing
from legion.core.notices import notify
from legion.core.signals import download_restored, league_restored
from legion.core.timeline import clock_stopped
from legion.engine.phrases import join_names
from legion.ops.backups.manifest import Kind, Manifest
from matches.shows.models import Match, Show
from matches.shows.sealing import renew_secrets
from matches.standing_orders.in_use import is_in_use
from matches.stories.discord.due import drop, fill_outbox
from matches.stories.models.discord import Post
from matches.stories.owing import warn_before_publishing
from matches.stories.reminders import remind_of_deadlines
from matches.stories.telling import tell_of_pieces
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
_LEFT_OUT_OF_A_DOWNLOAD = {
    HouseRule.CARDS: "card preferences",
    HouseRule.ORDERS: "conditional orders",
    HouseRule.ADVANCE_ORDERS: "orders in advance",
    HouseRule.TRADES: "private trade offers",
    HouseRule.PICK_EM: "picks for shows that haven't locked",
    HouseRule.VOTES: "ballots in open votes",
}


@clock_stopped()  # Or a show that is overdue would roll with the secrets of the backup.
@action
def reopen_league(backup: Manifest) -> LogEntry:
    """Returns the public record of the restore."""
    renew_edition()
    renew_secrets()
    league_restored.send()
    _empty_outboxes()
    consequences = _FRESH_DICE
    if backup.kind == Kind.DOWNLOAD:
        _hold_rolls()
        download_restored.send()
        call_off_rounds_without_their_bids()
        extend_votes_without_their_ballots()
        consequences += f" {_WAS_A_DOWNLOAD}{_what_else_is_lost()}"
    source = f"from a backup of {backup.taken_at.astimezone(UTC):%Y-%m-%d %H:%M} UTC"
    record(None, f"restored the league {source}", reason=consequences)
    # Never e-mailed, or trying a backup out on a spare machine would write to the whole league.
    subject = f"The league was restored {source}"
    notify(Handler.objects.all(), subject, body=consequences, link="/log/", spoils=True)
    return LogEntry.objects.latest("pk")


def _what_else_is_lost() -> str:
    words = {rule: what for one in features() for rule, what in one.lost_in_download.items()}
    words |= _LEFT_OUT_OF_A_DOWNLOAD.items()
    lost = [words[rule] for rule in HouseRule if rule in words and is_in_use(rule)]
    return f" It also leaves out {join_names(lost)}." if lost else ""


def _empty_outboxes() -> None:
    """Whatever was waiting, or has fallen due since, may well have gone out already."""
    for catch_up in (remind_of_deadlines, warn_before_publishing, tell_of_pieces, fill_outbox):
        catch_up()
    for model in apps.get_models():
        if issubclass(model, Outgoing):
            model._base_manager.exclude(mail_due_at=None).update(mail_due_at=None)
    drop(Post.objects.filter(state=Post.State.WAITING), "The league was restored from a backup.")


def _hold_rolls() -> None:
    """The lists are stand-ins, and a deadline may have passed."""
    Show.objects.filter(state=Show.State.ANNOUNCED).update(rolls_on_lock=False)
    Match.objects.exclude(show=None).exclude(queued_at=None).update(queued_at=None)
