"""The order of a season's shows: its weeks by number, with the extra shows among them by date."""

from collections.abc import Callable

from django.db.models import Case, Exists, F, OrderBy, OuterRef, QuerySet, Subquery, Value, When
from django.db.models.functions import Coalesce
from django.db.models.lookups import IsNull

from matches.shows.models import Match, Show

_BEFORE_EVERY_WEEK, _AFTER_EVERY_WEEK = -1, 32_767


def _date(column: Callable[[str], F]) -> Coalesce:
    """The one that the schedule gives."""
    to_lock = Case(When(IsNull(column("locked_at"), True), then=column("sheet_deadline")))
    return Coalesce(column("published_at"), to_lock, column("publish_at"))


def by_date(path: str = "", *, latest_first: bool = False) -> tuple[OrderBy, ...]:
    """For `order_by`. `path` leads to the show, as "match__show__" does.

    Weeks keep their numbers' order, since past results can be entered in any.
    """
    date = _date(lambda name: F(path + name))
    earlier_weeks = (
        Show.objects.filter(season=OuterRef(f"{path}season"), week__isnull=False)
        .alias(when=_date(F))
        .filter(when__lte=_date(lambda name: OuterRef(path + name)))
        .order_by("-week")
    )
    week = Coalesce(
        f"{path}week",
        Case(When(IsNull(date, True), then=_AFTER_EVERY_WEEK)),
        Subquery(earlier_weeks.values("week")[:1]),
        Value(_BEFORE_EVERY_WEEK),
    )
    keys = (F(f"{path}season__number"), week, F(f"{path}week"), date, F(f"{path}pk"))
    if latest_first:
        return tuple(key.desc(nulls_first=True) for key in keys)
    return tuple(key.asc(nulls_last=True) for key in keys)


def latest_published() -> QuerySet[Show]:
    """The latest first. A skipped week is published too, but has no card."""
    has_card = Exists(Match.objects.filter(show=OuterRef("pk")))
    published = Show.objects.filter(has_card, state=Show.State.PUBLISHED)
    return published.order_by("-published_at", "-pk")
