"""Takes the manual's pictures from the real page. It needs Chromium."""

import io
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

IMAGES = Path(__file__).parent.parent / "docs/images"
PHONE, LAPTOP = {"width": 360, "height": 640}, {"width": 1280, "height": 720}
GAP = 24
# The address of each screen, and the buttons to press there.
PHONES = [
    ("", []),
    ("#learn", ["Skip the lesson"]),
    ("#play?cards=3+3+8+8", ["Hint"]),
    ("#solve", ["A", "5", "5", "5", "Show the answers"]),
    ("#games", []),
]
RACE_ANSWERS = ["2+4+8+10", "10+8+4+2", "2*10-4+8", "4*8-10+2", "8+2+10+4"]


def picture(browser, address, buttons, size):
    page = browser.new_context(viewport=size, locale="en-GB", reduced_motion="reduce").new_page()
    page.goto(address, wait_until="networkidle")
    for name in buttons:
        page.get_by_role("button", name=re.compile(rf"^{name}\b")).first.click()
        page.wait_for_timeout(700)
    page.mouse.move(0, 0)
    return Image.open(io.BytesIO(page.screenshot()))


def strip(pictures):
    width = PHONE["width"] + GAP
    joined = Image.new("RGB", (len(pictures) * width - GAP, PHONE["height"]), "white")
    for place, each in enumerate(pictures):
        joined.paste(each, (place * width, 0))
    return joined


def shot(page, selector):
    page.wait_for_selector(selector)
    page.wait_for_timeout(700)
    return Image.open(io.BytesIO(page.screenshot()))


def take_teaching(browser, address):
    page = browser.new_context(viewport=LAPTOP, locale="en-GB").new_page()
    page.goto(address + "#worksheet")
    page.locator("#age").select_option("8")
    page.wait_for_timeout(1000)
    shot(page, "#previews:not(.stale)").save(IMAGES / "teach-sheet.png")
    page.goto(address + "#class")
    page.locator("#try-sample").click()
    shot(page, "#term").save(IMAGES / "teach-class.png")
    page.locator("#term thead a").last.click()
    shot(page, "#ticks").save(IMAGES / "teach-marks.png")
    page.set_viewport_size(PHONE)
    page.goto(address + "#set?hands=1+2+3+4&title=Week+1")
    page.get_by_label("Your name").fill("Pupil 1")
    phones = [shot(page, "#set-tab form")]
    page.get_by_role("button", name="Start").click()
    phones.append(shot(page, "#set-place"))
    page.keyboard.type("1*2*3*4\n")
    strip([*phones, shot(page, "#set-tab .qr")]).save(IMAGES / "teach-pupil.png")


def take_race(browser, address):
    host = browser.new_context(viewport=LAPTOP, locale="en-GB").new_page()
    host.goto(address + "#host?hands=2+4+8+10,1+2+3+4")
    host.get_by_role("button", name="Make the room").click()
    code, phones = host.locator("#room-code").inner_text(), []
    for number in range(1, len(RACE_ANSWERS) + 1):
        phone = browser.new_context(viewport=PHONE, locale="en-GB").new_page()
        phone.goto(f"{address}#race?{code}")
        phone.get_by_label("Your name").fill(f"Pupil {number}")
        phone.get_by_role("button", name="Join").click()
        phone.get_by_text("You are in!").wait_for()
        phones.append(phone)
    host.get_by_role("button", name="Start").click()
    for phone, answer in zip(phones, RACE_ANSWERS, strict=True):
        phone.locator(".card:visible").first.wait_for()
        phone.keyboard.type(f"{answer}\n", delay=100)
    host.mouse.move(0, 0)
    shot(host, ".steps").save(IMAGES / "race.png")


def take_all(browser, address):
    phones = [picture(browser, address + link, buttons, PHONE) for link, buttons in PHONES]
    strip(phones).save(IMAGES / "phones.png", optimize=True)
    picture(browser, address + PHONES[2][0], ["Hint"], LAPTOP).save(IMAGES / "game.png")


def main():
    with TemporaryDirectory() as data, sync_playwright() as playwright:
        command = [sys.executable, "-m", "make24", "serve", "--port", "0", "--data", data]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                address = re.search(r"http://\S+", server.stdout.readline())[0]
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                take_all(browser, address)
                take_teaching(browser, address)
                take_race(browser, address)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
