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
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
