from axe_playwright_python.sync_playwright import Axe

PHONE = {"width": 375, "height": 740}
DESKTOP = {"width": 1280, "height": 800}
WCAG_AA = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"], "resultTypes": ["violations"]}
TRANSITIONS_END = """() => Promise.allSettled(
    document.getAnimations().filter(one => one instanceof CSSTransition).map(one => one.finished)
).then(() => null)"""


def assert_usable(page):
    """The page meets WCAG AA as far as a machine can tell, and doesn't scroll sideways."""
    page.evaluate(TRANSITIONS_END)  # A colour is judged once it has stopped changing.
    results = Axe().run(page, options=WCAG_AA)
    assert results.violations_count == 0, f"{page.url}\n{results.generate_report()}"
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
