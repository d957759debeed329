import pytest


@pytest.mark.parametrize(
    ("rule", "page"), [("cards", "cards"), ("orders", "orders"), ("advance_orders", "advance")]
)
def test_a_rules_page_is_a_tap_from_the_list_while_the_rule_is_on(fed, client, rule, page):
    client.force_login(fed["A1"].handler)
    base = fed["A1"].get_absolute_url()
    link, starts = f'href="{base}{page}/"', ("/mine/", f"{base}moves/")
    assert not any(link in client.get(start).text for start in starts)
    fed.turn_on(rule)
    assert all(link in client.get(start).text for start in starts)
    assert f'{link} aria-current="true"' in client.get(f"{base}{page}/").text
