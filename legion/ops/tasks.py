"""The sweep: it picks up whatever is due or was dropped, so a lost message loses nothing."""

import logging
from collections.abc import Callable

from celery import shared_task

from league.draft.picks import keep_draft_moving
from league.knockouts.upkeep import keep_cups_current
from league.lab.cup_chances import keep_cup_chances_current
from league.lab.expectations import keep_expectations_current
from league.lab.odds import keep_odds_current
from league.lab.tasks import resume_runs
from league.market.clock import lapse_trades
from league.pick_em.picking import tell_of_lapsed_picks
from league.records.telling import tell_of_records
from league.searching import keep_search_copies
from league.votes.counting import keep_votes_moving
from legion.core.features import features
from legion.core.queue import unless_running
from legion.core.tasks import resend_due_notices
from legion.core.tidying import forget_expired
from legion.core.timeline import keep_time
from legion.ops.backups.keeping import keep_backups_current
from legion.ops.failures import cause_of, job_name, note_failure, note_success
from legion.ops.heartbeats import note_sweep
from legion.ops.pruning import prune_hourly
from matches.results.tasks import resend_waiting_rolls
from matches.shows.card import keep_names_current
from matches.stories.approving import release_trusted_posts
from matches.stories.owing import warn_before_publishing
from matches.stories.reminders import remind_of_deadlines
from matches.stories.tasks import keep_discord_posted
from matches.stories.telling import tell_of_pieces
from roster.accounts.emails import resend_due_confirmations
from roster.accounts.passwords import resend_due_reset_links

logger = logging.getLogger(__name__)

# Each must be quick, and safe to run twice.
SWEEPERS: tuple[Callable[[], object], ...] = (
    resend_waiting_rolls,
    keep_time,
    keep_votes_moving,
    keep_cups_current,
    lapse_trades,
    warn_before_publishing,
    keep_names_current,
    tell_of_lapsed_picks,
    release_trusted_posts,
    tell_of_pieces,
    tell_of_records,
    resend_due_notices,
    resend_due_reset_links,
    resend_due_confirmations,
    keep_draft_moving,
    keep_search_copies,
    remind_of_deadlines,
    keep_discord_posted,
    keep_odds_current,
    keep_cup_chances_current,
    keep_expectations_current,
    resume_runs,
    keep_backups_current,
    forget_expired,
    prune_hourly,
)


@shared_task
@unless_running
def sweep() -> None:
    worked = []
    for sweeper in (*(job for feature in features() for job in feature.sweepers), *SWEEPERS):
        try:
            sweeper()
        except Exception as error:
            logger.exception("%s failed; the next sweep will try again.", sweeper.__name__)
            note_failure(job_name(sweeper), cause_of(error))
        else:
            worked.append(job_name(sweeper))
    note_success(*worked)
    note_sweep()
