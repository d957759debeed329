import pytest
from playwright.sync_api import expect

# Chromium, held to Safari's rule: the clipboard takes a write only while a click is handled.
ONLY_WITHIN_THE_CLICK = """
for (const name of ["write", "writeText"]) {
  const real = navigator.clipboard[name].bind(navigator.clipboard);
  navigator.clipboard[name] = (what) =>
    window.event?.type === "click" ? real(what) : Promise.reject(new Error("Too late"));
}
"""
LONG_POST = "é" * 20_001


@pytest.mark.parametrize("takes_a_promise", [True, False])
def test_copying_works_where_only_a_click_may_write(live_server, new_page, takes_a_promise):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.add_init_script(ONLY_WITHIN_THE_CLICK)
    if not takes_a_promise:
        page.add_init_script("delete window.ClipboardItem")
    too_long = {"Longest-Post": "20000"}
    page.route("**/post.txt", lambda route: route.fulfill(body=LONG_POST, headers=too_long))
    page.route(
        "**/buttons/",
        lambda route: route.fulfill(
            content_type="text/html",
            body='<div><a data-copy href="/post.txt">BBCode</a></div>'
            '<script src="/static/js/copy.js"></script>',
        ),
    )
    page.goto(f"{live_server.url}/buttons/")
    page.get_by_role("button", name="Copy BBCode").click()
    if not takes_a_promise:
        expect(page.get_by_role("status")).to_contain_text("Press the button again")
        page.get_by_role("button", name="Copy BBCode").click()
    expect(page.get_by_role("status")).to_contain_text("20,000 characters")
    expect(page.get_by_role("link")).to_have_attribute("href", f"{live_server.url}/post.txt?posts=")
    assert page.evaluate("navigator.clipboard.readText()") == LONG_POST
