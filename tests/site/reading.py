"""A built site as a reader meets it: from a web server, under a sub-path, in Chromium."""

import json
import shutil
import threading
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from coursekit.cli import main
from coursekit.site.serving import server_for

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
PATIENCE = 120_000  # milliseconds; only a failing test waits this long
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
expect.set_options(timeout=PATIENCE)
needs_a_browser = pytest.mark.skipif(
    not (CHROMIUM and shutil.which("npm")), reason="Chromium or npm is not installed"
)


@contextmanager
def serving(folder):
    """The address of `folder`."""
    with server_for(folder, 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])
        yield browser
        browser.close()


def graded(notebook, *options):
    """What `coursekit grade` records for a notebook that is alone in its folder."""
    out = notebook.parent.with_name("marks")
    assert main(["grade", str(notebook.parent), "--out", str(out), "--jobs", "1", *options]) == 0
    return json.loads((out / "results.json").read_bytes())


class Reader:
    """A new profile. `faults` has each script error, missing file and request to elsewhere."""

    def __init__(self, browser, site, device=DESKTOP, **options):
        self.site, self.faults, self.requested = site, [], []
        self.context = browser.new_context(**device, **options, reduced_motion="reduce")
        self.context.set_default_timeout(PATIENCE)
        self.context.on("weberror", lambda error: self.faults.append(error.error))
        self.context.on("request", self._note)
        self.context.on("response", lambda r: r.status < 400 or self.faults.append(r.url))
        self.page = self.context.new_page()
        self.page.on("dialog", lambda dialog: dialog.accept())

    def _note(self, request):
        self.requested.append(request.url)
        if not request.url.startswith((self.site, "blob:", "data:")):
            self.faults.append(request.url)

    def open(self, name):
        self.page.goto(self.site + name)
        return self.page

    def exercise(self, name):
        return self.page.locator(f"#exercise-{name}")

    def code(self, name):
        lines = self.exercise(name).locator(".cm-line")
        self.exercise(name).locator(".cm-content").scroll_into_view_if_needed()
        return "\n".join(lines.all_text_contents())

    def write(self, name, code):
        self.exercise(name).locator(".cm-content").focus()
        self.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(code)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def wait(self):
        self.page.locator(".busy").first.wait_for(state="detached")

    def check(self, name, code):
        """The text of the reply."""
        self.write(name, code)
        self.press("Shift+Enter")
        self.wait()
        return self.exercise(name).locator(".reply").inner_text()

    def download(self, folder):
        with self.page.expect_download() as started:
            self.page.get_by_role("button", name="Download my notebook").first.press("Enter")
        file = folder / started.value.suggested_filename
        started.value.save_as(file)
        return file

    def load(self, file):
        """The place of the reply."""
        with self.page.expect_file_chooser() as chooser:
            self.page.get_by_role("button", name="Load a notebook").first.press("Enter")
        chooser.value.set_files(file)
        return self.page.locator(".transfer .reply").first
