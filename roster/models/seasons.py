from django.db import models

from legion.engine.checks import Check
from legion.engine.progression import Scale


class Season(models.Model):
    """A season, with the settings that shape a wrestler. `league` has the rest of them."""

    class Champions(models.TextChoices):
        EVER = "ever", "Anyone who has won a Dunn Cup"
        LAST = "last", "The last winners only"

    number = models.PositiveSmallIntegerField(unique=True)
    name = models.CharField(max_length=60)
    starting_hp = models.PositiveSmallIntegerField(default=Scale().starting_hp)
    hp_cap = models.PositiveSmallIntegerField(default=Scale().cap)
    move_check = models.CharField(
        max_length=10, choices=[(c.value, c.value) for c in Check], default=Check.LOWEST.value
    )
    move_caps = models.JSONField(default=dict, blank=True)
    """The most moves that a wrestler may take from a level, as {"5": 3}."""
    champions = models.CharField(max_length=4, choices=Champions, default=Champions.EVER)
    resharing_open = models.BooleanField(default=False)
    """Between the rollover and the draft, handlers may share all their points out again."""
    finished_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(starting_hp__lte=models.F("hp_cap")), name="start_within_cap"
            )
        ]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def current(cls) -> "Season":
        """The latest season. A league has its first from the moment that anything needs one."""
        latest = cls.objects.last()
        return latest or cls.objects.get_or_create(number=1, defaults={"name": "Season 1"})[0]

    @property
    def scale(self) -> Scale:
        return Scale(self.starting_hp, self.hp_cap)

    @property
    def caps(self) -> dict[int, int]:
        return {int(level): most for level, most in self.move_caps.items()}
