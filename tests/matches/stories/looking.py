"""Looking at pages, for the tests of feuds, titles and search."""

from html import unescape

from django.urls import reverse


def read(client, name, *arguments, **query):
    response = client.get(reverse(name, args=arguments), query)
    assert response.status_code == 200
    return unescape(response.text)
