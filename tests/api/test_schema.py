import re

import pytest
import yaml
from django.core.management import call_command
from django.urls import get_resolver, reverse

from legion.core.api.views import ApiView
from tests.support.crawling import patterns_under


@pytest.fixture
def operations(client):
    paths = client.get(reverse("api-schema"), {"format": "json"}).json()["paths"]
    return {f"{method} {path}": paths[path][method] for path in paths for method in paths[path]}


def test_the_schema_is_valid_and_has_no_warnings(tmp_path, client):
    file = tmp_path / "schema.yaml"
    call_command("spectacular", "--validate", "--fail-on-warn", file=file)
    assert yaml.safe_load(client.get(reverse("api-schema")).content) == yaml.safe_load(
        file.read_bytes()
    )


def test_every_operation_is_named_summed_up_and_lists_its_errors(operations):
    for label, operation in operations.items():
        assert re.fullmatch(r"[a-z]+(_[a-z]+)+", operation["operationId"]), label
        assert operation.get("summary"), label
        assert {"401", "429", "500"} <= operation["responses"].keys(), label
        assert ({} in operation["security"]) <= label.startswith("get "), label


def test_every_endpoint_starts_from_the_view_that_counts_requests_and_checks_tokens():
    for pattern in patterns_under(get_resolver()):
        if pattern.name.startswith("api-") and pattern.name != "api-docs":
            assert issubclass(pattern.callback.view_class, ApiView), pattern.name
