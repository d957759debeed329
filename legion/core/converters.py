from django.urls.converters import IntConverter


class IdConverter(IntConverter):
    """`<id:pk>`: a number that every database can look up."""

    regex = "[0-9]{1,9}"
