"""A real Chromium, for the tests in this folder and for benchmarks/browser.py."""

import os
import re
import shutil
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

PATIENCE = 120  # seconds, so that a busy machine fails nothing


@contextmanager
def chromium():
    path = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        raise RuntimeError("Install Chromium, or set CHROMIUM to the path of Chromium or Chrome.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])
        yield browser
        browser.close()


def enrol(page, link):
    """Consents without waiting for the check of the device, and opens the first step."""
    fields = dict(re.findall(r'name="(ticket|terms)" value="(\w+)"', page.request.get(link).text()))
    page.goto(page.request.post(link, form=fields | {"consent": "yes"}).url)


def start_game(page):
    page.wait_for_selector("#start:enabled:focus")
    page.keyboard.press("Enter")
    page.wait_for_selector("#canvas:visible")


def wait_until(page, condition):
    """Playwright hears the page's events only while it is being called, so this waits through it."""
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        page.wait_for_timeout(100)
    return result


def set_frames(page, call):
    """`call` is to a function of frames.js. It holds for every page that this browser opens from now on."""
    page.context.add_init_script(Path(__file__).with_name("frames.js").read_text(encoding="utf-8") + call)


def show_frames(page, *seconds):
    page.evaluate("lengths => showFrames(lengths)", seconds)
