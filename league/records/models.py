"""Records are counted from scores and never stored. This is all that the record book keeps."""

from django.db import models

from matches.shows.models import Show


class RecordsTold(models.Model):
    """Whoever set a record on the show has been told."""

    show = models.OneToOneField(Show, models.CASCADE, related_name="records_told")

    def __str__(self) -> str:
        return f"The telling of the records of {self.show}"
