from pathlib import PurePath

from roster.applications.actions import save_application, submit_application
from roster.applications.review import decline_application
from roster.wrestlers.masks.addresses import mask_url
from roster.wrestlers.portraits import change_portrait, checked_portrait
from tests.routes.route import BUTTON, EVERYONE, FORM, LOGGED_IN, OWNER, STAFF, Route
from tests.support.people import sheet_fields
from tests.support.pictures import upload


def sent_in(world, **options):
    fields = sheet_fields("Hopeful")
    draft = save_application(actor=world.owner, application=None, fields=fields, **options)
    return submit_application(actor=world.owner, application=draft)


def application(world):
    return [sent_in(world).pk]


def declined(world):
    sent = sent_in(world)
    decline_application(actor=world.booker, application=sent, note="Not this time")
    return [sent.pk]


def draft(world):
    return [save_application(actor=world.owner, application=None, fields={}).pk]


def unapproved_portrait(world):
    return [PurePath(sent_in(world, portrait=checked_portrait(upload())).portrait.name).stem]


def wrestler(world):
    return [world.wrestler.pk]


def portrayed(world):
    change_portrait(world.wrestler, checked_portrait(upload()))
    return wrestler(world)


ROUTES = [
    Route("apply", LOGGED_IN, methods=FORM),
    Route("check-list", LOGGED_IN, methods=BUTTON),
    Route("my-wrestlers", LOGGED_IN),
    Route("application", OWNER | STAFF, application),
    Route("application-edit", OWNER, draft, FORM),
    Route("application-take-back", OWNER, application, BUTTON),
    Route("application-copy", OWNER, declined, BUTTON),
    Route("application-withdraw", OWNER, application, BUTTON),
    Route("application-delete", OWNER, draft, FORM),
    Route("wrestler-bio", OWNER | STAFF, wrestler, FORM),
    Route("wrestler-moves", OWNER | STAFF, wrestler, FORM),
    Route("portrait", OWNER | STAFF, unapproved_portrait),
    Route("face", OWNER | STAFF, unapproved_portrait),
    Route("wrestler-crop", OWNER, portrayed, FORM),
    Route("mask", EVERYONE, lambda world: [PurePath(mask_url("Anyone")).stem]),
]
