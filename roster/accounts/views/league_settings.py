"""The commissioner's settings for the whole site."""

from django import forms
from django.http import HttpResponse, QueryDict
from django.urls import reverse

from legion.core.edits import Edit
from legion.core.forms import form_page
from legion.core.forums import FORUMS
from legion.core.mail import mail_is_set_up
from legion.core.models import League
from legion.core.picture_hosts import MAX_LIST_LENGTH
from roster.accounts.decorators import HandlerRequest, commissioner_only
from roster.accounts.discord.oauth import redirect_address
from roster.accounts.founding import MAX_NAME_LENGTH, change_league
from roster.accounts.views.fields import AddressField, ZoneField


class LeagueForm(forms.Form):
    name = forms.CharField(label="League name", max_length=MAX_NAME_LENGTH)
    time_zone = ZoneField(help_text="Deadlines are set in this zone. Those already set don't move.")
    sign_up = forms.ChoiceField(label="Sign-up", choices=League.SignUp.choices)
    address = AddressField()
    picture_hosts = forms.CharField(
        required=False,
        max_length=MAX_LIST_LENGTH,
        help_text="Pictures on these hosts show in writing, and any others are links. A host can "
        "see who reads. Put a space between names, such as i.example.org.",
    )
    forum = forms.ChoiceField(
        choices=[(key, f"{one.name} ({one.longest_post:,})") for key, one in FORUMS.items()],
        help_text="Copies in BBCode use its tags. The number is its usual limit on a post.",
    )
    longest_post = forms.IntegerField(
        required=False,
        help_text="In characters, if your forum's limit isn't the usual one. "
        "A long show is split into posts that fit.",
    )
    has_recaps = forms.BooleanField(
        label="Recaps",
        required=False,
        help_text="A show tells each match that has no story, from its dice.",
    )


@commissioner_only
def league_settings(request: HandlerRequest) -> HttpResponse:
    league = League.current()
    if not mail_is_set_up():
        mail = "No mail server is set up, so you hand out password reset links yourself."
    elif not league.address:
        mail = "Give the site's address, so that handlers can reset their passwords by e-mail."
    else:
        mail = "A mail server is set up for notices and password resets."

    def form_for(data: QueryDict | None) -> LeagueForm:
        saved = League.current()
        return LeagueForm(
            data, initial={one: getattr(saved, one) for one in LeagueForm.base_fields}
        )

    return form_page(
        request,
        Edit(request, form_for),
        lambda data: change_league(actor=request.user, **data),
        title="League settings",
        template="accounts/league_settings.html",
        lead=mail,
        discord_redirect=redirect_address(),
        button="Save",
        back=reverse("league-settings"),
        done="The league's settings are saved.",
    )
