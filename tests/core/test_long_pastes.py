"""Text that is over its limit is refused and kept, and never cut short."""

from django import forms
from django.conf import settings
from django.urls import reverse

from roster.applications.models import Application
from tests.support.people import make_wrestler
from tests.support.tabs import Tab
from tests.wording import Says, lines_of

LONG = "x" * 21_003


def test_no_box_asks_the_browser_to_cut():
    class Limited(forms.Form):
        line = forms.CharField(max_length=5)
        text = forms.CharField(max_length=5, widget=forms.Textarea)

    assert "maxlength" not in str(Limited())
    for template in settings.TEMPLATES[0]["DIRS"][0].rglob("*.html"):
        assert "maxlength" not in template.read_text(encoding="utf-8").lower(), template


def test_a_bio_that_is_too_long_is_refused_and_kept(client, handler):
    client.force_login(handler)
    tab = Tab(client, reverse("wrestler-bio", args=[make_wrestler("Tabitha", handler).pk]))
    assert "maxlength" not in tab.text
    assert Says(20_000, 21_003) in lines_of(tab.press("Save the bio", attire=LONG).text)
    assert tab["attire"] == LONG


def test_a_draft_says_which_part_of_it_isnt_saved(client, handler):
    client.force_login(handler)
    tab = Tab(client, "/apply/").press("Save draft", name="Hopeful", attire=LONG)
    assert Says("saved", "not", "Attire") in lines_of(tab.text)
    assert tab["attire"] == LONG
    tab.press("Save draft", attire="A cape")
    assert Application.objects.values_list("name", "attire").get() == ("Hopeful", "A cape")
