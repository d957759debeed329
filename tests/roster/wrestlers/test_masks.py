from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageStat

from roster.wrestlers.masks.addresses import mask_url, seed_of
from roster.wrestlers.masks.drawing import SIDE, draw_mask, mask_file


def difference(one, other):
    return sum(ImageStat.Stat(ImageChops.difference(one, other)).mean) / 3


def test_a_mask_is_a_picture_that_browsers_keep(client, fed, django_assert_num_queries):
    address = fed["A1"].face_url
    assert address in client.get(fed["A1"].get_absolute_url()).text
    client.force_login(fed.booker)
    with django_assert_num_queries(0):
        reply = client.get(address)
    assert {"public", "immutable"} <= set(reply["Cache-Control"].split(", "))
    assert "Vary" not in reply
    with Image.open(BytesIO(reply.content)) as image:
        assert (image.get_format_mimetype(), image.size) == (reply["Content-Type"], (SIDE, SIDE))


@pytest.mark.parametrize("key", [seed_of("Zoë"), seed_of("Zoë") + "0" * 20, "z" * 40])
def test_nothing_is_drawn_for_a_made_up_address(client, db, key):
    before = mask_file.cache_info()
    assert client.get(f"/media/masks/{key}.webp").status_code == 404
    assert mask_file.cache_info() == before


def test_a_name_keeps_its_mask():
    assert mask_url("ZOË  Storm") == mask_url("Zoë Storm") != mask_url("Zoe Storm")
    picture = draw_mask(seed_of("Zoë Storm"))
    assert ImageStat.Stat(picture).mean == pytest.approx([109.1, 130.3, 146.8], abs=0.5)


def test_like_names_have_unlike_masks():
    masks = [draw_mask(seed_of(f"Jobber {n}")).reduce(8) for n in range(40)]
    assert min(difference(*pair) for pair in combinations(masks, 2)) > 5


def test_each_choice_after_the_colours_changes_the_shape():
    plain = draw_mask("00" * 10)
    for place in range(1, 10):
        seed = "00" * place + "07" + "00" * (9 - place)
        assert difference(plain, draw_mask(seed)) > 0, place
