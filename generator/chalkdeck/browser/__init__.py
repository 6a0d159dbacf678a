"""The user's own Chrome, Edge or Chromium, driven by Playwright."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

lazy from playwright.sync_api import Browser

from chalkdeck.diagnostics import UserError

_ON_PATH = ["chromium", "chromium-browser", "google-chrome", "chrome", "microsoft-edge", "msedge"]
_MAC_APPS = ["Google Chrome", "Microsoft Edge", "Chromium"]
_WINDOWS_APPS = ["Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe"]


def find_browser() -> str:
    """The browser's program file. Raises UserError, which says how to get one."""
    if chosen := os.environ.get("CHALKDECK_BROWSER"):
        if found := shutil.which(chosen):
            return found
        raise UserError(
            f"CHALKDECK_BROWSER is {chosen!r}, which is no program. "
            "Install Chrome, Edge or Chromium, and set it to that browser's path."
        )
    mac = ["/Applications", Path.home() / "Applications"]
    windows = filter(None, map(os.getenv, ["PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"]))
    candidates = [
        *_ON_PATH,
        *(f"{folder}/{app}.app/Contents/MacOS/{app}" for folder in mac for app in _MAC_APPS),
        *(f"{folder}/{app}" for folder in windows for app in _WINDOWS_APPS),
    ]
    if found := next(filter(None, map(shutil.which, candidates)), None):
        return found
    raise UserError(
        "this command needs a browser, and none was found. Install Chrome, Edge or Chromium "
        "(on Debian: apt install chromium), or set CHALKDECK_BROWSER to its path."
    )


@contextmanager
def launch_browser() -> Iterator[Browser]:
    program = find_browser()
    try:
        from playwright.sync_api import Error, sync_playwright
    except ImportError:
        raise UserError(
            "this command needs the extra chalkdeck[browser]: "
            "install chalkdeck with it, or run `pip install pikepdf playwright python-pptx`."
        ) from None
    with sync_playwright() as playwright:
        try:
            # Playwright's own flags already turn off the browser's background networking.
            browser = playwright.chromium.launch(
                executable_path=program, args=["--disable-gpu", "--disable-quic"]
            )
            yield browser
            browser.close()
        except Error as error:
            raise UserError(f"the browser failed: {error.message.splitlines()[0]}") from None
