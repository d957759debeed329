from django.db import models


class SearchCopy(models.Model):
    """Some published writing, ready to be searched. `matches.stories.search` can rebuild it."""

    source = models.CharField(max_length=20)
    source_id = models.PositiveBigIntegerField()
    stamp = models.DateTimeField()
    """When the original last changed. A copy with another stamp is ignored."""
    folded_title = models.TextField()
    folded = models.TextField()
    plain = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["source", "source_id"], name="one_copy_to_a_text")
        ]
