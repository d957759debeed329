from tests.support.server import manage


def test_the_site_loads_no_library_that_it_has_no_use_for(tmp_path):
    unused = "{'psycopg', 'pygments', 'requests'}"
    script = f"import sys, legion.urls; print({unused} & set(sys.modules)); import pygments"
    assert manage(tmp_path, "shell", "--no-imports", "-c", script).strip() == "set()"
