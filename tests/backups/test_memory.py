import tracemalloc

from django.contrib.sessions.models import Session

from legion.ops.backups.rows import insert_rows


def test_restoring_a_table_holds_only_a_few_of_its_rows(db):
    count, length = 300, 100_000
    rows = ([f"{n}", f"{n}".ljust(length), "2030-01-01 00:00:00+00:00"] for n in range(count))
    tracemalloc.start()
    try:
        assert insert_rows(Session, ["session_key", "session_data", "expire_date"], rows) == count
        _, most_held = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert Session.objects.count() == count
    assert most_held < count * length / 3
