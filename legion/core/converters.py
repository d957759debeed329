from django.urls.converters import IntConverter


class IdConverter(IntConverter):
    """`<id:pk>`: a number up to `MAX_ID`."""

    regex = "[0-9]{1,9}"
