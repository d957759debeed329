from django.db import models


class DemoMark(models.Model):
    """Says that this database holds the demo, whose passwords may be reset at will.

    It is a row and not a file so that it is committed, backed up and restored with the league
    that it speaks of.
    """

    filled_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Demo of {self.filled_at:%Y-%m-%d}"
