"""The only sheets of roster wrestlers that the public may roll with."""

from django.db.models import OuterRef, Subquery

from legion.engine import wrestler as engine
from legion.engine.bout_json import wrestler_from_json
from matches.results.models import Outcome, Score
from roster.wrestlers.models import Wrestler


def last_published_sheets() -> dict[int, engine.Wrestler]:
    """Each wrestler as in their last published roll, under today's name. By id, in name order.

    The title that they were defending then isn't at stake now.
    """
    rolls = Score.objects.filter(
        entrant__wrestler=OuterRef("pk"),
        entrant__removed_by="",
        outcome__kind=Outcome.Kind.ROLL,
        outcome__published_at__isnull=False,
    ).order_by("-outcome__match__show__locked_at", "-pk")
    latest = Wrestler.objects.annotate(score=Subquery(rolls.values("pk")[:1])).values("score")
    scores = Score.objects.filter(pk__in=latest).order_by("entrant__wrestler__name_key")
    rows = scores.values_list(
        "entrant__wrestler", "entrant__wrestler__name", "entrant__name", "outcome__bout"
    )
    # Read from the bout, which is what was published, rather than from the entrant's secret copy.
    return {
        pk: wrestler_from_json({**sheet, "name": name, "defending": False})
        for pk, name, billed_as, bout in rows
        if bout
        for side in bout["sides"]
        for sheet in side
        if sheet["name"] == billed_as
    }
