"""The parts of a character that applications and wrestlers share."""

from typing import Any

from rest_framework import serializers

from legion.core.api.fields import Body, Several, Text, Version, Whole
from legion.core.api.reference import MoveSerializer
from legion.engine.legality import MAX_NAME_LENGTH, MOVES_KNOWN
from legion.engine.moves import MOVE_LEVELS, catalogue
from legion.engine.strategy_json import strategy_to_json
from roster.wrestlers.answers import MAX_ANSWER_LENGTH
from roster.wrestlers.details import MAX_DRAFT_ENTRIES, MAX_LIST_TEXT
from roster.wrestlers.models import Character, Wrestler

EXAMPLE_LIST = strategy_to_json(catalogue()[::9][:MOVES_KNOWN])
ALIGNMENTS = [*Character.Alignment.values, ""]


def column_text(name: str) -> Text:
    """Optional text, as long as the column allows."""
    column: Any = Wrestler._meta.get_field(name)
    return Text(column.max_length, required=False)


class AnswerSerializer(serializers.Serializer[Any]):
    key = serializers.CharField(help_text="Its question's.")
    question = serializers.CharField(help_text="As it was worded when it was answered.")
    text = serializers.CharField()
    is_public = serializers.BooleanField()


class ProfileSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    portrait = serializers.SerializerMethodField(help_text="Its address on this site, or null.")
    answers = AnswerSerializer(many=True, source="public_answers")
    version = Version("name", "answers", *Character.BIO_FIELDS)

    def get_fields(self) -> dict[str, Any]:
        bio = {name: serializers.CharField() for name in Character.BIO_FIELDS}
        return {**super().get_fields(), **bio, "alignment": serializers.ChoiceField(ALIGNMENTS)}

    def get_portrait(self, character: Character) -> str | None:
        return character.portrait.url if character.portrait else None


class ProfileBody(Body):
    answers = serializers.DictField(
        child=Text(MAX_ANSWER_LENGTH, allow_blank=True),
        required=False,
        help_text="By the keys of the league's questions. A blank takes one away.",
    )

    def get_fields(self) -> dict[str, Any]:
        texts = {name: column_text(name) for name in ("name", *Character.BIO_FIELDS)}
        alignment = serializers.ChoiceField(ALIGNMENTS, required=False)
        return {**texts, "alignment": alignment, **super().get_fields()}


class StrategyEntrySerializer(Body):
    name = Text(MAX_NAME_LENGTH)
    level = Whole(min(MOVE_LEVELS), max(MOVE_LEVELS))


class StrategyBody(Body):
    strategy = Several(StrategyEntrySerializer(), MAX_DRAFT_ENTRIES, required=False)
    strategy_text = Text(
        MAX_LIST_TEXT, required=False, help_text="The list as it is typed, in place of `strategy`."
    )
    finisher = column_text("finisher")

    def validate(self, sent: dict[str, Any]) -> dict[str, Any]:
        if "strategy" in sent and "strategy_text" in sent:
            raise serializers.ValidationError("Send strategy or strategy_text, not both.")
        return sent


class StrategySerializer(serializers.Serializer[Any]):
    finisher = serializers.CharField()
    strategy = MoveSerializer(many=True, help_text="In the order in which they are tried.")
    version = Version("finisher", "strategy")
