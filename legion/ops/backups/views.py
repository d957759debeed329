"""The commissioner's page of backups."""

from django.http import FileResponse, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from legion.core.forms import refusals_flashed
from legion.ops.backups.download import download_backup
from legion.ops.backups.keeping import MOST_KEPT, file_name, kept_backups, latest_failure
from legion.ops.backups.manifest import Kind
from matches.results.sealed import ROLLED_IN_SECRET
from matches.shows.models import Show
from roster.accounts.decorators import HandlerRequest, commissioner_only
from roster.seasons.house_rules import rules_of
from roster.seasons.models import Season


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
