from django.urls.converters import IntConverter

MAX_ID = 999_999_999


class IdConverter(IntConverter):
    """`<id:pk>`: a number that every database can look up."""

    regex = "[0-9]{1,9}"
