"""The commissioner's download: a backup without what its features seal."""

from __future__ import annotations

import json
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from typing import IO, Any, TypeAlias

from django.apps import apps
from django.db import models
from django.db.models import Exists, Model, OuterRef, Q, QuerySet

from legion.core.actions import action
from legion.core.backup_policy import LEFT_OUT, WHOLE, Mask, Policy, where
from legion.core.disk import cause_of
from legion.core.features import features
from legion.core.log import record
from legion.core.refusals import Refusal
from legion.core.throttle import RateLimit
from legion.ops.backups import schema
from legion.ops.backups.archive import Row
from legion.ops.backups.keeping import backups_folder, require_room_for_a_backup
from legion.ops.backups.manifest import Kind
from legion.ops.backups.rows import fields_of, read_rows
from legion.ops.backups.taking import Everything, write_backup
from roster.accounts.models import Handler
from roster.permissions import require_commissioner

DOWNLOADS = RateLimit("backup downloads", most=5, minutes=60)
DOWNLOADED = "downloaded a backup, without what is sealed"

Link: TypeAlias = "models.ForeignKey[Any, Any]"


def download_backup(*, actor: Handler) -> IO[bytes]:
    """Returns a file that is deleted when it is closed. It is written outside the league's lock."""
    _permit(actor=actor)
    with ExitStack() as unless_finished:
        try:
            require_room_for_a_backup()
            file = unless_finished.enter_context(tempfile.TemporaryFile(dir=backups_folder()))
            write_backup(file, Kind.DOWNLOAD, Unsealed(actor))
            file.seek(0)
        except OSError as error:
            raise Refusal(f"The backup couldn't be made. {cause_of(error)}.") from error
        _log_download(actor=actor)
        unless_finished.pop_all()
    return file


@action
def _permit(*, actor: Handler) -> None:
    require_commissioner(actor)
    DOWNLOADS.spend("the league")


@action
def _log_download(*, actor: Handler) -> None:
    record(actor, DOWNLOADED)


class Unsealed(Everything):
    def __init__(self, viewer: Handler) -> None:
        self._viewer = viewer

    def models(self) -> dict[str, type[Model]]:
        """The site's own, which have `visible_to`. A site that is serving is fully migrated."""
        return schema.by_table(apps.get_models(include_auto_created=True))

    def rows(self, model: type[Model]) -> Iterator[Row]:
        masks, fields = self._masks(model), list(fields_of(model).values())
        places = [[field.name for field in fields].index(name) for name in masks]
        applies = (
            Exists(mask.rows(model._default_manager.all(), self._viewer).filter(pk=OuterRef("pk")))
            for mask in masks.values()
        )
        for read in read_rows(self._kept(model), *applies):
            row, flags = read[: len(fields)], read[len(fields) :]
            for place, mask, is_masked in zip(places, masks.values(), flags, strict=True):
                if is_masked and row[place] is not None:
                    row[place] = _masked(fields[place], row[place], mask)
            yield row

    def pictures_left_out(self) -> set[str]:
        named, kept = set[str](), set[str]()
        for model in self.models().values():
            if file_of := _rule_for(model).file:
                named.update(map(file_of, model._base_manager.all()))
                kept.update(map(file_of, self._kept(model)))
            for field in fields_of(model).values():
                if isinstance(field, models.FileField):
                    named.update(model._base_manager.values_list(field.name, flat=True))
                    kept.update(self._kept(model).values_list(field.name, flat=True))
        return named - kept

    def _kept(self, model: type[Model]) -> QuerySet[Any]:
        rows = model._base_manager.all()
        if (keep := _rule_for(model).keep) is not WHOLE.keep:
            chosen = keep(model._default_manager.all(), self._viewer)
            rows = rows.filter(pk__in=chosen.values("pk"))
        for link in _links_to_sealed_rows(model):
            if _cannot_do_without(link):
                rows = rows.exclude(self._broken(link))
        return rows

    def _masks(self, model: type[Model]) -> dict[str, Mask]:
        cut_links = {
            link.name: Mask(None, where(self._broken(link)))
            for link in _links_to_sealed_rows(model)
            if not _cannot_do_without(link)
        }
        return {**cut_links, **_rule_for(model).masks}

    def _broken(self, link: Link) -> Q:
        """The rows in which it points at something that is left out."""
        is_whole = Q((f"{link.name}__in", self._kept(link.related_model)))
        return Q((f"{link.name}__isnull", False)) & ~is_whole


def policies() -> dict[str, Policy]:
    return {label: policy for feature in features() for label, policy in feature.backup.items()}


def _rule_for(model: type[Model]) -> Policy:
    if model._meta.auto_created:
        return WHOLE
    return policies().get(model._meta.label, LEFT_OUT)


def _links(model: type[Model]) -> list[Link]:
    links = (field for field in fields_of(model).values() if isinstance(field, models.ForeignKey))
    return [link for link in links if link.related_model is not model]


def _links_to_sealed_rows(model: type[Model]) -> list[Link]:
    return [link for link in _links(model) if _loses_rows(link.related_model)]


def _cannot_do_without(link: Link) -> bool:
    return not link.null or link.remote_field.on_delete is models.CASCADE


def _loses_rows(model: type[Model]) -> bool:
    owners = (link.related_model for link in _links(model) if _cannot_do_without(link))
    return _rule_for(model).keep is not WHOLE.keep or any(map(_loses_rows, owners))


def _masked(field: models.Field[Any, Any], value: Any, mask: Mask) -> Any:
    is_json = isinstance(field, models.JSONField)
    if callable(mask.value):
        value = mask.value(json.loads(value) if is_json else value)
    else:
        value = mask.value
    return json.dumps(value) if is_json and value is not None else value
