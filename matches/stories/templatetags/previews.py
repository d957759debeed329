from django import template
from django.templatetags.static import static

from legion.core.numbers import whole_number
from matches.stories.exports.addresses import Site
from matches.stories.exports.previews import ABOUT_THE_LEAGUE, Preview, preview_of

register = template.Library()


@register.inclusion_tag("stories/link_preview.html", takes_context=True)
def link_preview(context: template.Context) -> dict[str, object]:
    request, league = context.get("request"), context.get("league")
    if request is None or league is None:
        return {}
    site, route = Site.reached_by(request, league), request.resolver_match
    own = preview_of(route.url_name, route.kwargs) if route else None
    preview = own or Preview(league.name, ABOUT_THE_LEAGUE)
    # Other pages' addresses can hold a secret, such as an invitation.
    is_named = own is not None or request.path == "/"
    season = whole_number(request.GET.get("season"))
    query = f"?season={season}" if season else ""
    return {
        "preview": preview,
        "site_name": league.name,
        "address": site.link_to(request.path + query) if is_named else "",
        "image": site.link_to(preview.portrait or static("img/preview.png")),
    }
