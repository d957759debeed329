"""Awards that staff give or revoke by hand. A season's own go through `ledger.settle_award`."""

from legion.core.actions import action
from legion.core.log import record
from legion.core.names import the_award
from legion.core.refusals import NotAllowed, Refusal
from legion.core.text import checked_reason, checked_text
from legion.engine.progression import Award
from roster.accounts.models import Handler
from roster.permissions import has_interest, require_staff
from roster.seasons.models import Season
from roster.signals import season_changed
from roster.wrestlers.ledger import enter_award, enter_revocation
from roster.wrestlers.models import LedgerEntry, Wrestler

MAX_TOKEN_LENGTH = 64
# A season's list of weeks may hold several Zeniths.
_REPEATABLE = (Award.WEEKLY, Award.ZENITH)


def awards_open_to(viewer: object) -> list[Award]:
    if not (isinstance(viewer, Handler) and viewer.is_staff):
        return []
    return list(Award) if viewer.is_commissioner else [Award.WEEKLY]


def require_say_over(actor: Handler, kind: str) -> None:
    require_staff(actor)
    if kind in list(Award) and kind not in awards_open_to(actor):
        raise NotAllowed(f"A booker can give or revoke only the {Award.WEEKLY.label}.")


def may_revoke(viewer: object, entry: LedgerEntry, current: Season) -> bool:
    return entry.kind in awards_open_to(viewer) and _is_current(entry.season, current)


def _is_current(season: Season, current: Season) -> bool:
    return season == current and season.finished_at is None


def _require_current(season: Season) -> None:
    if not _is_current(season, Season.current()):
        raise Refusal(f"{season} is finished, so its awards can't be changed.")


@action
def give_award(
    *, actor: Handler, wrestler: Wrestler, award: Award, reason: str, form_token: str
) -> LedgerEntry:
    """The same `form_token` again gives nothing more."""
    require_say_over(actor, award)
    token = checked_text(form_token, "The form's token", limit=MAX_TOKEN_LENGTH, required=True)
    source = f"hand {token}"
    if given := wrestler.ledger.filter(source=source).first():
        if given.kind != award:
            raise Refusal(f"This form has already given {given}. Open it again to give another.")
        return given
    reason, season = checked_reason(reason), Season.current()
    if not wrestler.wrestles:
        raise Refusal(f"{wrestler} doesn't wrestle, and so has no HP.")
    _require_current(season)
    held = LedgerEntry.objects.standing_awards().filter(wrestler=wrestler, season=season)
    if award not in _REPEATABLE and held.filter(kind=award).exists():
        raise Refusal(f"{wrestler} already has {the_award(award)} in {season}.", field="award")
    entry = enter_award(
        wrestler, season, award, hp=season.award_hp[award], source=source, note=reason
    )
    _log(actor, wrestler, f"gave {wrestler} the {entry}", reason)
    return entry


@action
def revoke_award(*, actor: Handler, entry: LedgerEntry, reason: str) -> None:
    """Revoking what is revoked already changes nothing."""
    require_say_over(actor, entry.kind)
    if entry.kind not in list(Award):
        raise Refusal("Only an award can be revoked.")
    reason = checked_reason(reason)
    _require_current(entry.season)
    if enter_revocation(entry, note=reason):
        _log(actor, entry.wrestler, f"revoked the {entry} of {entry.wrestler}", reason)
        season_changed.send(entry.season)


def _log(actor: Handler, wrestler: Wrestler, summary: str, reason: str) -> None:
    own = has_interest(actor, [wrestler])
    record(actor, summary, reason=reason, link=wrestler.get_absolute_url(), own_interest=own)
