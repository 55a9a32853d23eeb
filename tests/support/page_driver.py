"""Drive the built page in Chromium, on loopback. Playwright is imported only when it is used."""

import shutil
from contextlib import contextmanager
from pathlib import Path
from threading import Thread

from touretzky.repl.browser.server import PageHandler, create_server, get_url

TIMEOUT = 120_000  # milliseconds
CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")


@contextmanager
def launch_chromium():
    from playwright.sync_api import expect, sync_playwright

    path = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    assert path, f"None of {CHROMIUM_NAMES} is on PATH."
    expect.set_options(timeout=TIMEOUT)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


@contextmanager
def serve_directory(directory, handler=PageHandler):
    """Serve the page in `directory` on a free port, and yield its URL."""
    with create_server(Path(directory), 0, handler) as server:
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield get_url(server)
        finally:
            server.shutdown()


class PageDriver:
    """The actions of a user in one tab, which is the Playwright page `page`."""

    def __init__(self, page):
        self.page = page
        self.editor = page.get_by_role("textbox", name="Hy input")
        self.entries = page.locator(".entry")
        self.last_entry = self.entries.last
        page.set_default_timeout(TIMEOUT)

    def wait_until_idle(self):
        self.page.locator("body[data-state=idle]").wait_for()

    def get_button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def get_editor_text(self):
        lines = self.editor.locator(".cm-line:not(:has(.cm-placeholder))")
        return "\n".join(lines.all_text_contents())

    @contextmanager
    def expect_entry(self):
        """After the body, wait until the log has a new entry."""
        entry_count = self.entries.count()
        yield
        self.entries.nth(entry_count).wait_for()

    def submit(self, source):
        """Paste `source` at the prompt and press Enter. Return once it has started."""
        with self.expect_entry():
            self.editor.fill(source)
            self.editor.press("Enter")

    def evaluate(self, source):
        """Evaluate `source`, and return the text of its last form's output."""
        self.submit(source)
        return self.read_output()

    def run_button(self, name):
        """Press the button `name`, and return the text of the last output of its job."""
        with self.expect_entry():
            self.page.get_by_role("button", name=name).first.click()
        return self.read_output()

    def read_output(self):
        self.wait_until_idle()
        return "".join(self.last_entry.locator("> :not(:first-child)").all_text_contents())

    def open_file(self, name, contents):
        file = {"name": name, "mimeType": "text/plain", "buffer": contents.encode()}
        with self.page.expect_file_chooser() as chooser:
            self.get_button("Open…").click()
        chooser.value.set_files(file)
        self.get_button(name).wait_for()

    def download(self, button_name):
        """Press the button `button_name`, and return the bytes that it downloads."""
        with self.page.expect_download() as download:
            self.get_button(button_name).click()
        return Path(download.value.path()).read_bytes()
