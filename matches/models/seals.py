from typing import Any

from django.db import models
from django.db.models import Q

from matches.models.matches import Match


class Seal(models.Model):
    """The secret behind one roll of a match. A roll after a void gets a seal of its own."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="seals")
    secret = models.CharField(max_length=64, unique=True)
    commitment = models.CharField(max_length=64)
    lock_code = models.CharField(max_length=64, blank=True)
    posted_code = models.CharField(max_length=64, blank=True)
    """The lock code on public view. Ruling a side out changes the other, which would tell."""
    words = models.JSONField(default=list)
    """As they stood at the lock, one for each wrestler in the bout."""
    is_spent = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["match"], condition=Q(is_spent=False), name="one_unspent_seal_to_a_match"
            )
        ]

    def __str__(self) -> str:
        return self.commitment

    def proof(self, *, revealed: bool) -> dict[str, Any]:
        return {
            "commitment": self.commitment,
            "lock_code": self.lock_code,
            "secret": self.secret if revealed else None,
            "words": self.words if revealed else None,
        }
