"""The pages of tag teams and stables, and the forms that run them."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib.auth.models import AnonymousUser
from django.db.models import F
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from legion.core.edits import Edit
from legion.core.forms import (
    LongTextField,
    OptionalReasonForm,
    ReasonForm,
    form_page,
    posted,
    press,
    refusals_into,
)
from legion.core.paging import page_of
from legion.core.pictures import (
    ACCEPTED,
    SUFFIX,
    WHAT_IS_TAKEN,
    picture_response,
    uploaded_picture,
)
from matches.shows.billing import cards_for
from matches.shows.models import Match
from matches.stables import actions, members
from matches.stables.histories import for_profiles, profiles_of
from matches.stables.models import MAX_STABLE_NAME_LENGTH, Stable
from matches.stables.roles import leader_of, require_leader, speaks_for
from roster.accounts.decorators import HandlerRequest, handlers_only, staff_only
from roster.wrestlers.models import Wrestler

_ON_THE_ROSTER = Wrestler.objects.exclude(status=Wrestler.Status.RETIRED).only("name")


@require_safe
def stable_list(request: HttpRequest) -> HttpResponse:
    stables = for_profiles(Stable.objects.visible_to(request.user))
    page = page_of(request, stables.order_by(F("disbanded_at").desc(nulls_first=True), "name_key"))
    return render(request, "stables/list.html", {"page": page, "profiles": profiles_of(page)})


@require_safe
def stable_page(request: HttpRequest, pk: int) -> HttpResponse:
    viewer = request.user
    stable = get_object_or_404(for_profiles(Stable.objects.visible_to(viewer)), pk=pk)
    (profile,) = profiles_of([stable])
    matches = Match.objects.visible_to(AnonymousUser()).filter(
        pk__in=stable.appearances.values("match")
    )
    latest = matches.order_by(F("show__published_at").desc(nulls_first=True), "-position", "-pk")
    page = page_of(request, latest, 6)
    context = {"stable": stable, "profile": profile, "page": page}
    context["cards"] = cards_for(page, AnonymousUser())
    if viewer.is_authenticated:
        may_lead = viewer.is_staff or viewer == leader_of(stable)
        places = stable.members.filter(left_at=None).select_related("wrestler")
        mine = [(place, speaks_for(viewer, place.wrestler)) for place in places]
        context["may_lead"] = may_lead
        context["places"] = [(place, is_own) for place, is_own in mine if is_own or may_lead]
    return render(request, "stables/stable.html", context)


@require_safe
def picture(request: HttpRequest, key: str) -> HttpResponse:
    path = f"stables/{key}{SUFFIX}"
    stable = get_object_or_404(Stable.objects.visible_to(request.user), picture=path)
    if stable.formed_at and stable.picture_url:
        return picture_response(path, public=True, max_age=24 * 60 * 60)
    if not (stable.picture_url or request.user.is_staff):
        raise Http404
    return picture_response(path, private=True, no_cache=True)


class WordsForm(forms.Form):
    name = forms.CharField(max_length=MAX_STABLE_NAME_LENGTH, help_text="As it goes on a card.")
    story = LongTextField(
        rows=6,
        required=False,
        max_length=actions.MAX_STORY_LENGTH,
        help_text="How they met, and what they want. Write it as you would a bio.",
    )


class FoundingForm(WordsForm):
    kind = forms.ChoiceField(
        choices=Stable.Kind.choices, initial=Stable.Kind.TAG_TEAM, widget=forms.RadioSelect
    )
    members = forms.ModelMultipleChoiceField(
        _ON_THE_ROSTER,
        widget=forms.CheckboxSelectMultiple,
        help_text=f"Two for a tag team, or up to {members.MAX_MEMBERS} for a stable.",
    )
    field_order = ["name", "kind", "members", "story"]


class EditForm(WordsForm):
    picture = forms.FileField(
        required=False,
        widget=forms.FileInput({"accept": ACCEPTED}),
        help_text=f"A logo or a group shot. {WHAT_IS_TAKEN}",
    )
    remove_picture = forms.BooleanField(required=False, label="Remove the picture")
    forget_old_names = forms.BooleanField(
        required=False, label="Strike its earlier names from its history and from old cards"
    )


class InvitationForm(forms.Form):
    wrestler = forms.ModelChoiceField(_ON_THE_ROSTER, label="Who")


@handlers_only
def new(request: HandlerRequest) -> HttpResponse:
    own = list(request.user.wrestlers.active().values_list("pk", flat=True)[:1])
    return form_page(
        request,
        FoundingForm(posted(request), initial={"members": own}),
        lambda data: redirect(actions.found_stable(actor=request.user, **data)),
        title="Form a tag team or stable",
        lead="Your own characters join at once, and the others' handlers are asked. "
        "It goes public when two are in.",
        button="Form it",
        back=reverse("stables"),
        template="stables/form.html",
    )


def _visible(request: HandlerRequest, pk: int) -> Stable:
    return get_object_or_404(Stable.objects.visible_to(request.user), pk=pk)


def _led(request: HandlerRequest, pk: int) -> Stable:
    stable = _visible(request, pk)
    require_leader(request.user, stable)
    return stable


def _with_reason(request: HandlerRequest, stable: Stable, form: forms.Form) -> forms.Form:
    if request.user != leader_of(stable):
        form.fields["reason"] = ReasonForm().fields["reason"]
    return form


@handlers_only
def edit(request: HandlerRequest, pk: int) -> HttpResponse:
    stable, actor = _led(request, pk), request.user
    upload: Any = None

    def form_for(data: QueryDict | None) -> forms.Form:
        saved = {"name": stable.name, "story": stable.story if actor.is_staff else stable.told}
        form = EditForm(data, None if data is None else request.FILES, initial=saved)
        if not stable.picture:
            del form.fields["remove_picture"]
        if not actor.is_staff:
            del form.fields["forget_old_names"]
        else:
            form.fields["reason"] = OptionalReasonForm().fields["reason"]
        return _with_reason(request, stable, form)

    def save(data: dict[str, Any]) -> None:
        if not (data["story"] or stable.told or actor.is_staff):
            del data["story"]  # It may be hidden, and so not theirs to see.
        data["picture"] = upload
        actions.edit_stable(actor=actor, stable=stable, **data)

    editing = Edit(request, form_for, stable, only=("name", "story"))
    if editing.form.is_valid() and (file := editing.form.cleaned_data["picture"]):
        with refusals_into(editing.form):
            upload = uploaded_picture(
                file, by=actor, longest_side=actions.PICTURE_SIDE, field="picture"
            )
    return form_page(
        request,
        editing,
        save,
        title=f"Edit {stable}",
        lead="Cards that have locked keep the name that they had.",
        button="Save",
        back=stable.get_absolute_url(),
    )


@handlers_only
def invite(request: HandlerRequest, pk: int) -> HttpResponse:
    stable = _led(request, pk)
    return form_page(
        request,
        _with_reason(request, stable, InvitationForm(posted(request))),
        lambda data: members.invite(actor=request.user, stable=stable, **data),
        title=f"Invite somebody to {stable}",
        lead="Your own characters join at once. Another's handler is asked.",
        button="Invite",
        back=stable.get_absolute_url(),
    )


@require_POST
@handlers_only
def accept(request: HandlerRequest, pk: int, wrestler: int) -> HttpResponse:
    stable, joiner = _visible(request, pk), get_object_or_404(Wrestler, pk=wrestler)
    return press(
        request,
        lambda: members.accept(actor=request.user, stable=stable, wrestler=joiner),
        back=stable.get_absolute_url(),
        done=f"{joiner} is in {stable}.",
    )


def _parting(
    request: HandlerRequest, pk: int, wrestler: int, act: Callable[..., None], **words: str
) -> HttpResponse:
    """Each of the `words` may name the {wrestler} and the {stable}."""
    stable, leaver = _visible(request, pk), get_object_or_404(Wrestler, pk=wrestler)
    form = forms.Form(posted(request))
    if not speaks_for(request.user, leaver):
        require_leader(request.user, stable)
        _with_reason(request, stable, form)

    def save(data: dict[str, Any]) -> HttpResponse | None:
        act(actor=request.user, stable=stable, wrestler=leaver, **data)
        return (
            None if Stable.objects.visible_to(request.user).filter(pk=pk) else redirect("stables")
        )

    said: dict[str, Any] = {k: v.format(wrestler=leaver, stable=stable) for k, v in words.items()}
    return form_page(request, form, save, back=stable.get_absolute_url(), **said)


@handlers_only
def decline(request: HandlerRequest, pk: int, wrestler: int) -> HttpResponse:
    return _parting(
        request,
        pk,
        wrestler,
        members.decline,
        title="End the invitation to {wrestler}",
        lead="{stable} can ask again later.",
        button="End the invitation",
        done="{wrestler} won't be joining {stable}.",
    )


@handlers_only
def leave(request: HandlerRequest, pk: int, wrestler: int) -> HttpResponse:
    return _parting(
        request,
        pk,
        wrestler,
        members.leave,
        title="Take {wrestler} out of {stable}",
        lead="Coming back takes a new invitation. Cards that have locked stay as they are.",
        button="Take them out",
        done="{wrestler} is no longer in {stable}.",
    )


@handlers_only
def disband(request: HandlerRequest, pk: int) -> HttpResponse:
    stable = _led(request, pk)

    def save(data: dict[str, Any]) -> HttpResponse:
        actions.disband_stable(actor=request.user, stable=stable, **data)
        return redirect(stable if stable.formed_at else "stables")

    kept = "Its page and its record stay, and it can't be undone."
    return form_page(
        request,
        _with_reason(request, stable, forms.Form(posted(request))),
        save,
        title=f"Disband {stable}",
        lead=kept if stable.formed_at else "It never went public, so nothing of it is kept.",
        button="Disband it",
        back=stable.get_absolute_url(),
        done=f"{stable} has disbanded.",
    )


@staff_only
def remove(request: HandlerRequest, pk: int) -> HttpResponse:
    stable = _visible(request, pk)

    def save(data: dict[str, Any]) -> HttpResponse:
        actions.remove_stable(actor=request.user, stable=stable, **data)
        return redirect("stables")

    return form_page(
        request,
        ReasonForm(posted(request)),
        save,
        title=f"Remove {stable}",
        lead="Its page goes for good, and old cards name its members instead. Results stay.",
        button="Remove it",
        back=stable.get_absolute_url(),
        done="It has been removed.",
    )
