"""The staff's health page, and the commissioner's page of backups."""

from typing import Any

from django.db.models import Count, Min, QuerySet
from django.http import FileResponse, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from league.lab.models import Run
from legion.core.features import ToDo
from legion.core.forms import refusals_flashed
from legion.core.models import Notice
from legion.ops.backups.download import download_backup
from legion.ops.backups.keeping import MOST_KEPT, file_name, kept_backups, latest_failure
from legion.ops.backups.manifest import Kind
from legion.ops.checkup import backup, backup_copy, signs, title_and_advice
from legion.ops.failures import CURRENT_FOR, KEPT_FOR, current_failures
from legion.ops.models import Failure
from matches.results.models import Outcome
from matches.results.sealed import ROLLED_IN_SECRET
from matches.shows.models import Match, Show
from matches.stories.discord import to_dos as discord
from matches.stories.models import Post
from roster.accounts.decorators import HandlerRequest, commissioner_only, staff_only
from roster.accounts.models import ResetMail
from roster.seasons.house_rules import rules_of
from roster.seasons.models import Season

MOST_LISTED = 20


@require_safe
@staff_only
def health(request: HandlerRequest) -> HttpResponse:
    vital, failing = signs(), current_failures()
    last_backup, copy = backup(), backup_copy()
    unwell = [sign for sign in (*vital, last_backup, copy) if sign and not sign.is_well]
    to_mend = [*_failed_rolls(), *discord.for_viewer(request.user, Season.current())]
    lately = timezone.now() - CURRENT_FOR
    context = {
        "signs": vital,
        "backup": last_backup,
        "copy": copy,
        "failing": _explained(failing),
        "to_mend": to_mend,
        "troubles": len(unwell) + failing.count() + len(to_mend),
        "past": _explained(Failure.objects.exclude(pk__in=failing)),
        "days_kept": KEPT_FOR.days,
        # Only counted: what a handler asks the Lab is private.
        "failed_runs": Run.objects.filter(state=Run.State.FAILED, asked_at__gt=lately).count(),
        "backlogs": _backlogs(),
    }
    return render(request, "ops/health.html", context)


def _explained(failures: QuerySet[Failure]) -> list[tuple[Failure, str, str]]:
    return [(failure, *title_and_advice(failure)) for failure in failures[:MOST_LISTED]]


def _failed_rolls() -> list[ToDo]:
    failed = (
        Match.objects.filter(show__isnull=False, show__season__finished_at=None)
        .exclude(failure="")
        .exclude(pk__in=Outcome.objects.live().values("match"))
        .select_related("show")
        .prefetch_related("entrants")
        .defer("bout")
    )
    return [
        ToDo(
            f"{match}, on {match.show}, couldn't be rolled. {match.failure}",
            match.get_absolute_url(),
            "Open it to try again",
        )
        for match in failed[:MOST_LISTED]
    ]


def _backlogs() -> list[dict[str, Any]]:
    now = timezone.now()
    shows = Show.objects.filter(season__finished_at=None)
    to_lock = shows.filter(state=Show.State.ANNOUNCED, sheet_deadline__lte=now)
    to_publish = shows.filter(state=Show.State.LOCKED, publish_at__lte=now)
    waiting: list[tuple[str, QuerySet[Any], str]] = [
        ("Matches to roll", Match.objects.filter(queued_at__isnull=False), "queued_at"),
        ("Shows overdue to lock", to_lock, "sheet_deadline"),
        ("Shows overdue to publish", to_publish, "publish_at"),
        ("Notices to e-mail", Notice.objects.exclude(mail_due_at=None), "created_at"),
        ("Reset links to e-mail", ResetMail.objects.exclude(mail_due_at=None), "mail_due_at"),
        ("Posts for Discord", Post.objects.filter(state=Post.State.WAITING), "created_at"),
        ("Questions for the Lab", Run.objects.running(), "asked_at"),
    ]
    backlogs = [
        {"what": what, **rows.aggregate(count=Count("pk"), since=Min(since))}
        for what, rows, since in waiting
    ]
    return [backlog for backlog in backlogs if backlog["count"]]


@require_safe
@commissioner_only
def backups(request: HandlerRequest) -> HttpResponse:
    context = {
        "kept": kept_backups(),
        "has_house_rules": bool(rules_of(Season.current())),
        "failure": latest_failure(),
        "days_kept": MOST_KEPT[Kind.DAILY],
        "unpublished": Show.objects.filter(matches__in=ROLLED_IN_SECRET).distinct(),
    }
    return render(request, "ops/backups.html", context)


@require_POST
@commissioner_only
def download(request: HandlerRequest) -> HttpResponseBase:
    with refusals_flashed(request):
        file = download_backup(actor=request.user)
        name = file_name(Kind.DOWNLOAD, timezone.now())
        return FileResponse(file, as_attachment=True, filename=name)
    return redirect("backups")
