"""A real Chromium. A script error, or a breach of the content security policy, fails the test."""

import os
import re
import shutil
from pathlib import Path

import pytest
from django.contrib.staticfiles.handlers import StaticFilesHandler
from django.db import connections

from tests.support.people import PASSWORD

ANOTHER_HOST = re.compile(r"^https?://(?!(localhost|127\.0\.0\.1|\[::1\])(:\d+)?/)")
COMMANDS = ("chromium", "chromium-browser", "google-chrome")
UNWANTED_FEATURES = (
    # These double the cost of a page. The first two draw the address bar's menus.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess"),
    *("RenderDocument", "BackForwardCache"),
    # From Playwright's own list, which this one replaces.
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "PaintHolding"),
    *("HttpsUpgrades", "LensOverlay", "MediaRouter", "OptimizationHints", "AimEnabled"),
    *("AvoidCorsURLLoaderRestartOnRedirect", "NetworkTimeServiceQuerying", "PreconnectToSearch"),
)
SWITCHES = [
    f"--disable-features={','.join(UNWANTED_FEATURES)}",
    "--disable-gpu",
    "--disable-quic",
    # Playwright could refuse other hosts, but only by turning the browser's cache off.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1, EXCLUDE ::1",
]


def find_chromium(playwright):
    if chosen := os.environ.get("LEGION_CHROMIUM"):
        return shutil.which(chosen) or pytest.fail(f"LEGION_CHROMIUM is not a program: {chosen}")
    own = playwright.chromium.executable_path
    return next(filter(None, map(shutil.which, COMMANDS)), own if Path(own).exists() else None)


def log_in_as(page, username):
    """On the login page, which then leads on."""
    page.fill("main [name=username]", username)
    page.fill("main [name=password]", PASSWORD)
    with page.expect_navigation():
        page.keyboard.press("Enter")


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=20_000)
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright keeps an event loop in this thread, which Django mistakes for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        # The live server would answer for static files itself, and so bypass the site's own way.
        patch.setattr(StaticFilesHandler, "_should_handle", lambda handler, path: False)
        executable = find_chromium(playwright)
        if executable is None:
            pytest.skip(
                "No Chromium: install it, name it in LEGION_CHROMIUM, "
                "or run `uv run playwright install chromium`."
            )
        chromium = playwright.chromium.launch(executable_path=executable, args=SWITCHES)
        yield chromium
        chromium.close()
        # Django keeps separate connections while a loop runs; they would outlive the database.
        connections.close_all()


@pytest.fixture
def new_page(browser):
    """Opens a page in a fresh profile: `new_page(java_script_enabled=False, viewport=...)`."""
    contexts, faults = [], []

    def note_other_host(request):
        if ANOTHER_HOST.match(request.url):
            faults.append(f"Request to another host: {request.url}")

    def note_breach(message):
        if "Content Security Policy" in message.text:
            faults.append(f"{message.location['url']}: {message.text}")

    def open_page(**options):
        context = browser.new_context(**options)
        contexts.append(context)
        context.on("requestfailed", note_other_host)
        context.on("weberror", lambda event: faults.append(f"Script error: {event.error}"))
        context.on("console", note_breach)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    if faults:
        pytest.fail("\n".join(faults), pytrace=False)


@pytest.fixture
def page(new_page):
    return new_page()
