from io import BytesIO

import pytest

from matches.stories.pasting import converting
from tests.support.people import make_handler


@pytest.fixture
def writer(db, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    return make_handler("newcomer")


@pytest.fixture
def paste(writer):
    return lambda html: converting.from_html(actor=writer, file=BytesIO(html.encode()))


@pytest.fixture
def add(writer):
    return lambda content: converting.from_word(actor=writer, file=BytesIO(content))
