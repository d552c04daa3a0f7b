"""The projector's layout."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(("width", "height"), [(1024, 768), (1280, 720), (360, 640)])
def test_the_ideas_leave_the_verdict_clear(visit, width, height):
    page = visit("#present?hands=2+4+6+8")
    page.set_viewport_size({"width": width, "height": height})
    page.locator("#present-form select").last.select_option("4")
    page.locator("#present-form .primary").click()
    expect(page.locator(".stage")).to_be_focused()
    for _press in range(4):
        page.keyboard.press("ArrowRight")
    expect(page.locator(".steps li")).to_have_count(3)
    page.fill(".stage .answer", "(2+4)*6-8+100")
    page.keyboard.press("Enter")
    verdict = page.locator(".stage .bad").bounding_box()
    assert verdict["y"] + verdict["height"] <= page.locator(".steps").bounding_box()["y"]
