"""The parts of a character as form fields, and the forms that are made of them."""

from base64 import b64decode, b64encode
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from django import forms
from django.core.signing import BadSignature, Signer
from django.utils.text import capfirst

from legion.core.forms import LongTextField
from legion.core.pictures import ACCEPTED, WHAT_IS_TAKEN, Picture
from legion.core.refusals import Refusal
from legion.core.text import MAX_NOTE_LENGTH
from legion.engine.legality import MAX_ATTRIBUTE, MIN_ATTRIBUTE, Finding
from roster.accounts.models import Handler
from roster.wrestlers.answers import FIELD_PREFIX, MAX_ANSWER_LENGTH, Stored, questions
from roster.wrestlers.details import MAX_DRAFT_ATTRIBUTE, MAX_LIST_TEXT
from roster.wrestlers.models import ATTRIBUTE_FIELDS, Character, Wrestler
from roster.wrestlers.portraits import uploaded_portrait

_FIELD_OF_PART: dict[str, str] = dict([*ATTRIBUTE_FIELDS.items(), ("strategy", "strategy_text")])
_KEPT_PORTRAIT = "kept portrait"
DESTINATIONS = (
    *("persona", "promo", "entrance", "signature_moves", "attire"),
    *("name", "nicknames", "pronouns", "picture_base", "height", "weight", "hometown", "style"),
    *("entrance_music", "manager", "finisher", "finisher_description", "strategy_text"),
)
"""Where what is left over from a post can be put, the likeliest first."""


def _text(name: str, *, rows: int = 0, example: str = "", help_text: str = "") -> forms.CharField:
    """Nothing is required of a draft: what is missing is the engine's to say."""
    column: Any = Wrestler._meta.get_field(name)
    options = {
        "label": capfirst(column.verbose_name),
        "max_length": column.max_length,
        "required": False,
        "help_text": help_text,
    }
    field = LongTextField(rows=rows, **options) if rows else forms.CharField(**options)
    if example:
        field.widget.attrs["placeholder"] = f"e.g. {example}"
    return field


def _attribute(label: str) -> forms.IntegerField:
    field = forms.IntegerField(
        label=label, required=False, min_value=0, max_value=MAX_DRAFT_ATTRIBUTE
    )
    field.widget.attrs |= {"min": MIN_ATTRIBUTE, "max": MAX_ATTRIBUTE, "inputmode": "numeric"}
    return field


def _reason() -> forms.CharField:
    return LongTextField(
        rows=2,
        max_length=MAX_NOTE_LENGTH,
        required=False,
        help_text="This goes in the public log, and the handler is told.",
    )


class CharacterForm(forms.Form):
    def show(self, findings: Iterable[Finding]) -> None:
        """Put each broken rule beside its field, unless that already has a fault of its own."""
        faulty = set(self.errors)
        for finding in findings:
            name = _FIELD_OF_PART.get(finding.part, finding.part)
            if name not in faulty:
                self.add_error(name, finding.message)


class BioFields(CharacterForm):
    name = _text("name")
    alignment = forms.ChoiceField(
        required=False,
        choices=[
            ("", "Not decided"),
            (Character.Alignment.FACE, "Face: the crowd cheers"),
            (Character.Alignment.HEEL, "Heel: the crowd boos"),
            (Character.Alignment.TWEENER, "Tweener: a bit of both"),
        ],
    )
    nicknames = _text("nicknames")
    pronouns = _text(
        "pronouns",
        example="she/her",
        help_text="The character's own, for recaps.",
    )
    picture_base = _text("picture_base", help_text="Who, or what, they look like.")
    height = _text("height", example="6'1\"")
    weight = _text("weight", example="230 lbs")
    hometown = _text("hometown")
    style = _text("style", example="Brawler")
    entrance_music = _text("entrance_music")
    manager = _text("manager")
    attire = _text("attire", rows=2)
    entrance = _text("entrance", rows=3, help_text="From the first note to the bell.")
    signature_moves = _text(
        "signature_moves", rows=3, help_text="For writers to work in. The dice don't use them."
    )
    persona = _text("persona", rows=5, help_text="Who are they, and what do they want?")
    promo = _text("promo", rows=4, help_text="Hand them the microphone. What do they say?")
    finisher_description = _text("finisher_description", rows=2)
    portrait = forms.FileField(
        required=False,
        widget=forms.FileInput({"accept": ACCEPTED}),
        help_text=f"{WHAT_IS_TAKEN} Its location and other hidden details are removed.",
    )
    remove_portrait = forms.BooleanField(label="Remove this picture", required=False)

    picture: Picture | None = None
    """A new portrait that hasn't been stored yet."""

    def __init__(self, *args: Any, uploader: Handler | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._uploader = uploader

    def ask(self, stored: Stored, *, only_public: bool = False) -> None:
        """Add the league's own questions, and any others that have an answer in `stored`."""
        asked = {one.key: one for one in questions() if one.is_public or not only_public}
        for key in asked | stored:
            question, answer = asked.get(key), stored.get(key)
            label = question.text if question else stored[key]["question"]
            notes = {
                "Required.": question and question.is_required and not only_public,
                "No longer asked here.": not question,
                "Shown on the wrestler's page.": question and question.is_public,
                "For staff only.": not (question and question.is_public),
                "Reworded since you answered.": answer and answer["question"] != label,
            }
            self.fields[FIELD_PREFIX + key] = LongTextField(
                rows=2,
                label=label,
                initial=answer["text"] if answer else "",
                required=False,
                max_length=MAX_ANSWER_LENGTH,
                help_text=" ".join(note for note, holds in notes.items() if holds),
            )

    def answer_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith(FIELD_PREFIX)]

    @property
    def answers(self) -> dict[str, str]:
        """Those that can be stored, as the actions take them."""
        return {
            name.removeprefix(FIELD_PREFIX): text
            for name, text in self.cleaned_data.items()
            if name.startswith(FIELD_PREFIX)
        }

    @cached_property
    def _upload(self) -> Picture | Refusal:
        """Read once, though the form may be cleaned again under the league's lock."""
        assert self._uploader, "A form that is given files needs an uploader."
        try:
            return uploaded_portrait(self.cleaned_data["portrait"], by=self._uploader)
        except Refusal as refusal:
            return refusal

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("portrait"):
            if isinstance(self._upload, Refusal):
                self.add_error("portrait", str(self._upload))
            else:
                self.picture = self._upload
        elif (kept := self.data.get("kept_portrait")) and not self["remove_portrait"].data:
            try:
                self.picture = Picture(b64decode(Signer(salt=_KEPT_PORTRAIT).unsign(kept)))
            except BadSignature:
                self.add_error("portrait", "The picture was lost on the way. Choose it again.")
        return self.cleaned_data

    @property
    def kept_portrait(self) -> str:
        """A page can't refill a file box, so the picture travels in a hidden field instead."""
        if not self.picture:
            return ""
        return Signer(salt=_KEPT_PORTRAIT).sign(b64encode(self.picture.content).decode())

    @property
    def portrait_change(self) -> dict[str, Any]:
        """As the actions take it."""
        return {"portrait": self.picture, "remove_portrait": self.cleaned_data["remove_portrait"]}


class ListForm(CharacterForm):
    strategy_text = LongTextField(
        rows=16,
        label="Strategy list",
        max_length=MAX_LIST_TEXT,
        required=False,
        help_text="One move to a line. Give a move of your own its level: Big Hello (Level 3).",
    )


class MoveFields(ListForm):
    finisher = _text(
        "finisher",
        help_text="Any name you like. It is tried, apart from the list, once a foe is worn down.",
    )


class AttributeFields(CharacterForm):
    strength = _attribute("Strength (STR)")
    speed = _attribute("Speed (SPD)")
    agility = _attribute("Agility (AGY)")
    points = forms.Field(required=False, disabled=True)
    """Never shown: it holds what is wrong with the three attributes' total."""

    def attribute_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in ATTRIBUTE_FIELDS.values()]


class ApplicationForm(BioFields, MoveFields, AttributeFields):
    kind = forms.ChoiceField(
        label="Kind of character",
        choices=Character.Kind.choices,
        required=False,
        help_text="Only wrestlers have attributes and moves.",
    )
    paste = LongTextField(
        rows=6,
        label="Your forum post",
        required=False,
        strip=False,
        help_text="BBCode and chatter are fine. Whatever the post leaves out stays as it is.",
    )

    # As on the page, so that the list of faults reads from the top down.
    field_order = (
        "name",
        "kind",
        *ATTRIBUTE_FIELDS.values(),
        "points",
        "strategy_text",
        "finisher",
    )

    def destinations(self) -> list[forms.BoundField]:
        return [self[name] for name in DESTINATIONS]

    def clean_kind(self) -> str:
        return self.cleaned_data["kind"] or Character.Kind.WRESTLER.value


class BioForm(BioFields):
    hide_old_name = forms.BooleanField(
        required=False,
        label="With a new ring name, don't show the old one",
        help_text="For a slip, or a name that is offensive or private. Past cards still have it.",
    )
    former_names = LongTextField(
        rows=2, required=False, help_text="One to a line, oldest first. Anyone can see them."
    )
    reason = _reason()


class MovesForm(MoveFields):
    reason = _reason()
