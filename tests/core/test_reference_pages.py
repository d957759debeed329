import pytest

pytestmark = pytest.mark.django_db


def test_the_catalogue_lists_every_move(client):
    assert client.get("/moves/").text.count("<li>") == 139


def test_a_search_forgives_spelling(client):
    page = client.get("/moves/", {"q": "SUPERKICK"}).text
    assert (page.count("<li>"), "Super Kick" in page) == (1, True)


def test_a_search_with_no_answer_says_what_to_do(client):
    assert "&lt;zz&gt; (Level 3)" in client.get("/moves/", {"q": "<zz>"}).text


def test_every_ruling_has_a_reason(client):
    page = client.get("/rules/").text
    assert page.count("<dt>") == page.count("</dt><dd>") > 30
