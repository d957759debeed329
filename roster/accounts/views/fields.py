"""Fields that several account forms share."""

from typing import Any

from django import forms

from legion.core.clock import zone_names
from roster.accounts.founding import MAX_ADDRESS_LENGTH
from roster.accounts.logins import MAX_PASSWORD_LENGTH
from roster.accounts.models import MAX_EMAIL_LENGTH, MAX_USERNAME_LENGTH


class UsernameField(forms.CharField):
    def __init__(self, *, max_length: int = MAX_USERNAME_LENGTH, **options: Any) -> None:
        hints = {"autocomplete": "username", "autocapitalize": "none", "spellcheck": "false"}
        super().__init__(max_length=max_length, widget=forms.TextInput(hints), **options)


class PasswordField(forms.CharField):
    """Its name must hold "password": that is how a held form knows to leave it out."""

    def __init__(self, *, new: bool = False, **options: Any) -> None:
        hints = {"autocomplete": "new-password" if new else "current-password"}
        if new:
            options.setdefault("help_text", "At least 8 characters, and not a common one.")
        super().__init__(
            max_length=MAX_PASSWORD_LENGTH,
            strip=False,
            widget=forms.PasswordInput(hints),
            **options,
        )


class ZoneField(forms.ChoiceField):
    """With `guess`, js/zone.js picks the browser's zone. `blank` labels the choice of none."""

    def __init__(self, *, blank: str = "", guess: bool = False, **options: Any) -> None:
        def choices() -> list[tuple[str, str]]:
            zones = [(name, name.replace("_", " ")) for name in zone_names()]
            return [("", blank or "Choose a time zone"), *zones]

        widget = forms.Select({"data-guess-zone": guess})
        super().__init__(choices=choices, required=not blank, widget=widget, **options)


class EmailField(forms.EmailField):
    def __init__(self) -> None:
        super().__init__(
            label="E-mail address",
            required=False,
            max_length=MAX_EMAIL_LENGTH,
            help_text="Optional. For notices and a forgotten password, once you have confirmed it. "
            "Only staff see it.",
            widget=forms.EmailInput({"autocomplete": "email"}),
        )


class AddressField(forms.CharField):
    def __init__(self) -> None:
        super().__init__(
            label="Site address",
            required=False,
            max_length=MAX_ADDRESS_LENGTH,
            help_text="Where handlers find this site, for links in e-mails and invitations. "
            "An address with 127.0.0.1 or localhost in it works on this computer only.",
            widget=forms.URLInput,
        )
