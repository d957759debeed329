from tests.backups.files import members
from tests.backups.test_download import downloaded
from tests.support.house import EVERY_RING_RULE, SECRET_LIST, SECRET_SPARE, give_standing_orders


def test_a_download_has_a_locked_bouts_rules_but_no_standing_orders(
    own_folder, client, commissioner, fed
):
    fed.turn_on(*EVERY_RING_RULE)
    give_standing_orders(fed["A1"])
    locked = fed.show(1, "A1 v B1", until="locked")
    fed.show(2, "A1 v B2", until="rolled")
    assert SECRET_LIST in str(locked.matches.get().bout)
    everything = b"".join(members(downloaded(client, commissioner)).values()).decode()
    assert "main-event" in everything
    assert SECRET_LIST not in everything
    assert SECRET_SPARE not in everything
