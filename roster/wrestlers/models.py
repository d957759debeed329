"""Characters, and the ledger of their HP."""

from pathlib import PurePath
from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from legion.core.names import award_name
from legion.core.text import MAX_KEY_LENGTH
from legion.engine import wrestler as engine
from legion.engine.house.corner import PLAIN_CORNER, Alignment, CardPreferences, Corner, Orders
from legion.engine.house.house_json import HouseReader
from legion.engine.house.legality import orders_problems
from legion.engine.house.rules import HouseRules
from legion.engine.legality import MAX_ATTRIBUTE, MAX_NAME_LENGTH, MIN_ATTRIBUTE
from legion.engine.moves import Attribute, Move
from legion.engine.progression import Award, points_at
from roster.accounts.models import Handler
from roster.seasons.models import Season
from roster.wrestlers.answers import Answer, listed
from roster.wrestlers.masks.addresses import mask_url
from roster.wrestlers.refitting import refitted

ATTRIBUTE_FIELDS: dict[Attribute, str] = {"STR": "strength", "SPD": "speed", "AGY": "agility"}
_HAS_SHEET = Q(strength__isnull=False) & ~Q(finisher="") & ~Q(strategy=[])


class Character(models.Model):
    """What an application and the wrestler that it becomes have in common."""

    class Kind(models.TextChoices):
        WRESTLER = "wrestler"
        MANAGER = "manager"
        ANNOUNCER = "announcer"
        OTHER = "other", "Other character"

    class Alignment(models.TextChoices):
        FACE = "face"
        HEEL = "heel"
        TWEENER = "tweener"

    kind = models.CharField(max_length=10, choices=Kind, default=Kind.WRESTLER)
    name = models.CharField("ring name", max_length=MAX_NAME_LENGTH)
    name_key = models.CharField(max_length=MAX_KEY_LENGTH)

    nicknames = models.CharField(max_length=1_000, blank=True)
    pronouns = models.CharField(max_length=200, blank=True, default="")
    height = models.CharField(max_length=200, blank=True)
    weight = models.CharField(max_length=200, blank=True)
    hometown = models.CharField(max_length=200, blank=True)
    alignment = models.CharField(max_length=7, choices=Alignment, blank=True)
    style = models.CharField(max_length=1_000, blank=True)
    picture_base = models.CharField(max_length=1_000, blank=True)
    entrance_music = models.CharField(max_length=1_000, blank=True)
    manager = models.CharField(max_length=1_000, blank=True)
    attire = models.TextField(max_length=20_000, blank=True)
    entrance = models.TextField(max_length=20_000, blank=True)
    signature_moves = models.TextField(max_length=20_000, blank=True)
    """For stories. The dice don't use them."""
    persona = models.TextField(max_length=100_000, blank=True)
    promo = models.TextField("sample promo", max_length=100_000, blank=True)
    finisher_description = models.TextField(max_length=20_000, blank=True)
    portrait = models.FileField(upload_to="portraits", blank=True)
    answers = models.JSONField(default=dict, blank=True)
    """To the league's own questions. Some are in confidence, so show `public_answers`."""

    # The sheet. Characters who don't wrestle have none, and one who moved in may lack a part.
    strength = models.PositiveSmallIntegerField(null=True, blank=True)
    speed = models.PositiveSmallIntegerField(null=True, blank=True)
    agility = models.PositiveSmallIntegerField(null=True, blank=True)
    finisher = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    strategy = models.JSONField(default=list, blank=True)
    """Secret: pages get it through `roster.wrestlers.strategies`."""

    PROSE_FIELDS = (
        "attire",
        "entrance",
        "signature_moves",
        "persona",
        "promo",
        "finisher_description",
    )
    """Written and shown as pieces are. The rest of the bio is a line of plain text to a field."""
    BIO_FIELDS = (
        "nicknames",
        "pronouns",
        "height",
        "weight",
        "hometown",
        "alignment",
        "style",
        "picture_base",
        "entrance_music",
        "manager",
        *PROSE_FIELDS,
    )

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    @property
    def face_url(self) -> str:
        """A small square: their portrait as it is cropped, or else their mask."""
        if self.portrait:
            return reverse("face", args=[PurePath(str(self.portrait)).stem])
        return mask_url(self.name)

    @property
    def wrestles(self) -> bool:
        return self.kind == self.Kind.WRESTLER

    @property
    def facts(self) -> list[tuple[str, str]]:
        """The short parts of the bio that are filled in, each with its label."""
        labelled = (
            ("Known as", self.nicknames),
            ("Pronouns", self.pronouns),
            ("From", self.hometown),
            ("Height", self.height),
            ("Weight", self.weight),
            ("Style", self.style),
            ("Picture base", self.picture_base),
            ("Entrance music", self.entrance_music),
            ("Manager", self.manager),
        )
        return [(label, value) for label, value in labelled if value]

    @property
    def all_answers(self) -> list[Answer]:
        """For staff and the handler."""
        return listed(self.answers) if self.answers else []

    @property
    def public_answers(self) -> list[Answer]:
        return [answer for answer in self.all_answers if answer.is_public]

    @property
    def ring_notes(self) -> list[tuple[str, str]]:
        """Likewise, the prose that says what the crowd sees."""
        labelled = (
            ("Attire", self.attire),
            ("Entrance", self.entrance),
            ("Signature moves", self.signature_moves),
        )
        return [(label, text) for label, text in labelled if text]

    @property
    def attributes(self) -> dict[Attribute, int]:
        return {name: getattr(self, field) or 0 for name, field in ATTRIBUTE_FIELDS.items()}

    def set_attributes(self, attributes: dict[Attribute, int]) -> None:
        for name, value in attributes.items():
            setattr(self, ATTRIBUTE_FIELDS[name], value or None)

    @property
    def defence(self) -> int:
        return engine.defence_of(self.attributes.values())

    @property
    def strategy_list(self) -> tuple[Move, ...]:
        return tuple(Move(**entry) for entry in self.strategy)

    @property
    def moves(self) -> list[Move]:
        """Public, so in an order that says nothing about the strategy list."""
        return sorted(set(self.strategy_list), key=lambda move: (move.level, move.name))


class WrestlerQuerySet(models.QuerySet["Wrestler"]):
    def competitors(self) -> Self:
        return self.filter(kind=Character.Kind.WRESTLER)

    def active(self) -> Self:
        return self.competitors().filter(status=Wrestler.Status.ACTIVE)

    def with_sheets(self) -> Self:
        return self.competitors().filter(_HAS_SHEET)

    def unfinished(self) -> Self:
        return self.competitors().exclude(_HAS_SHEET)

    def bookable(self) -> Self:
        return self.active().filter(_HAS_SHEET)


class Wrestler(Character):
    """A character on the roster. Managers, announcers and the like are here too, with no sheet."""

    class Status(models.TextChoices):
        ACTIVE = "active"
        INACTIVE = "inactive"
        RETIRED = "retired"

    handler = models.ForeignKey(Handler, models.PROTECT, null=True, related_name="wrestlers")
    awaited_handler = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    """Who handled them before the league moved in, until they are handed over. For staff only."""
    former_names = models.JSONField(default=list, blank=True)
    """Oldest first. They are public."""
    status = models.CharField(max_length=8, choices=Status, default=Status.ACTIVE)
    debut_at = models.DateTimeField(default=timezone.now)
    points_spent = models.JSONField(default=list, blank=True)
    """The attribute that each earned point went into, oldest first."""

    # For house rules. They are kept while their rule is off.
    managed_by = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="clients"
    )
    """The manager who is worth a strategy card. The bio's `manager` is only words."""
    stored_preferences = models.JSONField(default=dict, blank=True)
    stored_orders = models.JSONField(default=dict, blank=True)
    """Both are as secret as the strategy list."""
    list_saved_at = models.DateTimeField(null=True, blank=True)
    """When the handler last saved the strategy list, which counts as checking in."""

    # Copied from the ledger by `ledger.settle_figures`, so that lists can sort and filter by them.
    hp = models.PositiveSmallIntegerField(default=0)
    level = models.PositiveSmallIntegerField(default=1)
    highest_level = models.PositiveSmallIntegerField(default=1)
    cups = models.PositiveSmallIntegerField(default=0)

    objects = WrestlerQuerySet.as_manager()

    class Meta:
        ordering = ["name_key"]
        constraints = [
            models.UniqueConstraint(fields=["name_key"], name="one_wrestler_to_a_name"),
            *(
                models.CheckConstraint(
                    condition=~Q(kind="wrestler")
                    | Q(strength=None, speed=None, agility=None)
                    | Q(
                        (f"{field}__isnull", False),
                        (f"{field}__range", (MIN_ATTRIBUTE, MAX_ATTRIBUTE)),
                    ),
                    name=f"wrestler_{field}_in_range",
                )
                for field in ATTRIBUTE_FIELDS.values()
            ),
        ]

    def get_absolute_url(self) -> str:
        return reverse("wrestler", args=[self.pk])

    @property
    def points(self) -> int:
        """The attribute points that the wrestler has earned, spent or not."""
        return points_at(self.highest_level)

    @property
    def unspent_points(self) -> int:
        return self.points - sum(self.attributes.values()) if self.has_attributes else 0

    @property
    def has_attributes(self) -> bool:
        return self.strength is not None

    @property
    def lacks(self) -> list[str]:
        """The parts of the sheet that a wrestler moved in without, and still hasn't."""
        parts = {"attributes": self.strength, "moves": self.strategy, "a finisher": self.finisher}
        return [name for name, part in parts.items() if not part and self.wrestles]

    @property
    def why_not_bookable(self) -> str:
        """For one who isn't among `bookable()`."""
        if self.status == self.Status.ACTIVE and self.lacks:
            return f"The sheet of {self} isn't finished, so they can't wrestle yet."
        return f"{self} isn't an active wrestler."

    def sheet(self, *, champion: bool = False) -> engine.Wrestler:
        """As the dice would see the wrestler now, secret list and all."""
        strength, speed, agility = self.attributes.values()
        return engine.Wrestler(
            self.name,
            self.hp,
            strength,
            speed,
            agility,
            self.finisher,
            self.strategy_list,
            champion,
        )

    @property
    def card_preferences(self) -> CardPreferences:
        return HouseReader().preferences(self.stored_preferences, "cards")

    @property
    def orders_as_saved(self) -> Orders:
        return HouseReader().orders(self.stored_orders, "orders")

    @property
    def orders(self) -> Orders:
        """The conditional orders, fitted to the present moves. Never illegal."""
        orders = refitted(self.orders_as_saved, self.strategy_list)
        return Orders() if any(orders_problems(orders, self.strategy_list)) else orders

    @property
    def has_manager(self) -> bool:
        return self.managed_by is not None and self.managed_by.status == self.Status.ACTIVE

    def corner(self, house: HouseRules, *, defending: bool = False, public: bool = False) -> Corner:
        """Only what the rules in force look at. `public` leaves out what is secret."""
        plain, has_cards = PLAIN_CORNER, house.cards is not None
        takes_sides = self.alignment and (has_cards or house.arena)
        return Corner(
            alignment=Alignment(self.alignment) if takes_sides else plain.alignment,
            manager=has_cards and self.has_manager,
            defending=has_cards and defending,
            level=self.level if house.stamina else plain.level,
            cards=self.card_preferences if has_cards and not public else plain.cards,
            orders=self.orders if house.orders and not public else plain.orders,
        )


DEBUT, OPENING, CARRY_OVER, REVOCATION = "debut", "opening", "carry-over", "revocation"
STARTS = (DEBUT, OPENING, CARRY_OVER)
KINDS = {
    DEBUT: "Debut",
    OPENING: "Moved in",
    CARRY_OVER: "Carried over",
    **{award.value: award.label for award in Award},
    REVOCATION: "Revoked",
}


class LedgerQuerySet(models.QuerySet["LedgerEntry"]):
    def standing_awards(self) -> Self:
        return self.filter(kind__in=list(Award), revocation=None)


class LedgerEntry(models.Model):
    """Where some of a wrestler's HP came from. Each season opens with one entry of `STARTS`."""

    wrestler = models.ForeignKey(Wrestler, models.CASCADE, related_name="ledger")
    season = models.ForeignKey(Season, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=12, choices=KINDS)
    hp = models.SmallIntegerField()
    """On top of the season's starting HP. A revocation's is negative."""
    note = models.TextField(blank=True)
    at = models.DateTimeField(default=timezone.now)
    source = models.CharField(max_length=80, blank=True, db_index=True)
    """What earned an award, such as "match 12"."""
    times_revoked = models.PositiveSmallIntegerField(default=0)
    """How often this source's award had been revoked before it was given this time."""
    revokes = models.OneToOneField("self", models.CASCADE, null=True, related_name="revocation")
    level_brought = models.PositiveSmallIntegerField(default=1)
    cups_brought = models.PositiveSmallIntegerField(default=0)

    objects = LedgerQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["wrestler", "source", "times_revoked"],
                condition=~Q(source=""),
                name="one_award_to_a_source",
            ),
            models.UniqueConstraint(
                fields=["wrestler", "season"],
                condition=Q(kind__in=STARTS),
                name="one_start_to_a_season",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} ({self.hp:+} HP)"

    def get_kind_display(self) -> str:  # type: ignore[no-redef]
        return award_name(Award(self.kind)) if self.kind in list(Award) else KINDS[self.kind]
