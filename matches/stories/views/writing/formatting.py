"""Help on formatting. Each example goes through the real renderer, so it can't drift."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

EXAMPLES = {
    "Bold and italics": "**Nobody** leaves. *grabs the mic*",
    "Struck out and underlined": "~~Champion~~ [u]Former[/u] champion",
    "A heading": "## The main event",
    "A quote": "> I never touched that chair.",
    "A quote with a name": "[quote=The referee]I saw nothing.[/quote]",
    "A list": "- One ladder\n- Two tables",
    "A link": "See [the standings](/standings/).",
    "A divider": "Backstage.\n\n---\n\nIn the ring.",
    "Colour and size": "[color=red]Red corner[/color], [size=150]loudly[/size]",
    "Centred": "[center]The end[/center]",
    "A table": "[table]\n[tr][th]Belt[/th][th]Holder[/th][/tr]\n"
    "[tr][td]World[/td][td]Vacant[/td][/tr]\n[/table]",
    "Hidden until opened": "[spoiler=Under the mask]Another mask.[/spoiler]",
    "A mark as it is": "A five-star match: \\*\\*\\*\\*\\*",
}


@require_safe
def formatting(request: HttpRequest) -> HttpResponse:
    return render(
        request, "stories/writing/formatting.html", {"name": "Formatting", "examples": EXAMPLES}
    )
