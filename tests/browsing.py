"""What the browser tests share."""

from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Error, expect

expect.set_options(timeout=60_000)

# This is a released format: every later version must open it.
LINK = "#play?v=1&cards=3+3+8+8&target=24&rules=classic"
PATIENCE = 120_000  # for a teacher's jobs
PHONE = {"width": 360, "height": 640}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def shown(page, selector):
    """Each screen has a board of its own, so a part is looked for in the one that is shown."""
    return page.locator(f"section:not([hidden]) :is({selector})")


def settle(page):
    # The page hears of a link that was followed only in a later task.
    until(page, "await scheduler.postTask(() => true, { priority: 'background' })")
    expect(page.locator("section:not([hidden])")).to_have_attribute("aria-busy", "false")


@contextmanager
def in_settings(page):
    page.locator("#open-settings").click()
    yield page.locator("#settings-box")
    page.keyboard.press("Escape")


def choose_language(page, code):
    with in_settings(page):
        page.locator("#language").select_option(code)


def expect_cards(page, *values):
    expect(shown(page, ".card")).to_have_count(len(values))
    for card, value in zip(shown(page, ".card").all(), values, strict=True):
        expect(card).to_have_accessible_name(value)
    settle(page)


def cards(page):
    settle(page)
    return [card.get_attribute("aria-label") for card in shown(page, ".card").all()]


def press(page, *ids):
    """By keyboard, since two quick clicks in one place are a double tap."""
    for name in ids:
        settle(page)
        shown(page, f"#{name}, button.{name}").press("Enter")
    settle(page)


def tap(page, first, operator, second=None):
    settle(page)
    shown(page, ".card").nth(first).click()
    button(page, operator).click()
    if second is not None:
        shown(page, ".card").nth(second).click()


def answer(page, text):
    expect(shown(page, ".card:enabled").first).to_be_visible()
    settle(page)
    shown(page, ".card").first.press("0")  # on a phone, a key brings up the box
    shown(page, ".answer").fill(text)
    page.keyboard.press("Enter")
    settle(page)


def follow(page, link):
    """Changes the address, and waits until the screen that it names is drawn."""
    page.evaluate(
        """link => new Promise((resolve) => {
            addEventListener("hashchange", () => resolve(), { once: true });
            location.hash = link;
        })""",
        link,
    )
    until(page, "location.hash.startsWith('#' + document.querySelector('#page')?.dataset.screen)")


def expect_accessible(page):
    """On a phone."""
    violations = Axe().run(page).response["violations"]
    assert [v for v in violations if v["impact"] in ("serious", "critical")] == []
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def wait_until(page, is_true, failure):
    """Playwright calls a test's listeners only while it waits, so `time.sleep` would not do."""
    for _ in range(1200):
        if is_true():
            return
        page.wait_for_timeout(50)
    raise AssertionError(failure)


def until(page, condition):
    """Playwright's own wait uses eval, which the page's policy forbids."""

    def is_true():
        try:
            return page.evaluate(f"async () => Boolean({condition})")
        except Error as error:
            if "context was destroyed" in error.message:  # by a reload
                return False
            raise

    wait_until(page, is_true, f"never true: {condition}")


def previewed(page):
    expect(page.locator("#previews:not(.stale) #key-preview")).to_be_visible(timeout=PATIENCE)
    until(page, "document.querySelector('#key-preview').naturalWidth > 500")


def begin(page, name):
    page.locator("#set-tab").get_by_label("Your name").fill(name)
    button(page, "Start").click()
    expect(page.locator("#set-place")).to_be_visible()


def without_python(visit, link):
    """A page whose runtime does not come until the function that this gives too is called."""
    page = visit("licences/README.txt", viewport=PHONE, service_workers="block")
    page.route("**/*.wasm", lambda _route: None)
    page.goto(page.url.removesuffix("licences/README.txt") + link)
    return page, lambda: page.unroute("**/*.wasm")


def expect_headline(page, text):
    expect(page.locator("#headline")).to_contain_text(text, timeout=PATIENCE)


def paste(page, *lines):
    page.locator("[name=pasted]").fill("\n".join(lines))
    button(page, "Mark").press("Enter")


def downloaded(page, name):
    with page.expect_download(timeout=PATIENCE) as download:
        button(page, name).last.press("Enter")
    return download.value.path()


def make_class(page, name, pupils):
    page.get_by_label("Name of the class").fill(name)
    page.get_by_role("textbox", name="The pupils: type").fill(pupils)
    button(page, "Make the class").press("Enter")
