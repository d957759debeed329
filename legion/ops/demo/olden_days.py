"""What the demo's league brought with it: old champions, a second belt and a former name."""

from datetime import timedelta

from django.utils import timezone

from matches.titles.actions import create_belt, crown
from matches.titles.models import Belt
from matches.titles.past import save_past_reign
from roster.accounts.models import Handler
from roster.wrestlers.editing import edit_bio
from roster.wrestlers.models import Wrestler

_PAST_CHAMPIONS = {"Ironjaw Ingrid": 412, "The Masked Meringue": 96, "Old Man Glacier": 203}
"""And the days that each reigned, oldest first."""


def bring_in(booker: Handler, top_belt: Belt) -> None:
    began = timezone.localdate() - timedelta(days=sum(_PAST_CHAMPIONS.values()))
    for name, days in _PAST_CHAMPIONS.items():
        ended = began + timedelta(days=days)
        save_past_reign(actor=booker, belt=top_belt, names=[name], began=began, ended=ended)
        began = ended
    belt = create_belt(actor=booker, name="The Teatime Television Title", size=Belt.Size.SINGLES)
    holder = Wrestler.objects.get(name="Mirrorball Molly")
    crown(actor=booker, belt=belt, holders=[holder], reason="She held it on the old forum.")
    edit_bio(
        actor=booker,
        wrestler=Wrestler.objects.get(name="Kid Voltage"),
        fields={},
        former_names=["The Static Kid"],
        reason="He wrestled under it on the old forum.",
    )
