"""The real program in a folder of its own, and a real Chromium that may reach nothing but files."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

BUILD = Path(__file__).parents[2] / "target" / "debug"

SCREENS = {
    "desktop": {"viewport": {"width": 1280, "height": 800}},
    "phone": {
        "viewport": {"width": 390, "height": 780},
        "device_scale_factor": 2,
        "is_mobile": True,
        "has_touch": True,
    },
}
SCREENS["turned phone"] = {**SCREENS["phone"], "viewport": {"width": 844, "height": 390}}
SCREENS["small phone"] = {**SCREENS["phone"], "viewport": {"width": 320, "height": 568}}


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("pages")


@pytest.fixture(scope="session")
def plyground(folder):
    def run(*arguments, program="plyground"):
        subprocess.run([BUILD / program, *arguments], cwd=folder, check=True, stdout=subprocess.DEVNULL)

    return run


@pytest.fixture(scope="session")
def browser():
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
    assert chromium, "install Chromium, or name it in CHROMIUM"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser, folder):
    """Opens a page. The test then fails on any error in it, dialog, or request for anything but a page."""
    contexts, faults = [], []

    def is_page(request):
        return request.is_navigation_request() and request.url.startswith(folder.as_uri())

    def open_page(name, screen="desktop", **options):
        address = (folder / name).as_uri()
        contexts.append(browser.new_context(offline=True, **SCREENS[screen], **options))
        page = contexts[-1].new_page()
        page.on("request", lambda request: is_page(request) or faults.append(request.url))
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda message: message.type != "error" or faults.append(message.text))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.goto(address)
        page.wait_for_selector(".trouble", state="detached")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
