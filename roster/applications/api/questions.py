"""The league's own questions on the application."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from legion.core.api.views import ApiView, Who, operation
from roster.wrestlers.answers import questions


class QuestionSerializer(serializers.Serializer[Any]):
    key = serializers.CharField(help_text="Names it in `answers`.")
    text = serializers.CharField()
    is_public = serializers.BooleanField(help_text="Otherwise its answers are for staff only.")
    is_required = serializers.BooleanField(help_text="Leaving it out is one of the `warnings`.")


class QuestionsSerializer(serializers.Serializer[Any]):
    questions = QuestionSerializer(many=True)


class Questions(ApiView):
    readers = Who.HANDLERS

    @operation("applications_questions", "Read the league's questions", gives=QuestionsSerializer)
    def get(self, request: Request) -> Response:
        return Response(QuestionsSerializer({"questions": questions()}).data)
