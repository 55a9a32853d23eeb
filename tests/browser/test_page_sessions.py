"""Loading, stopping, restarting and reloading the page."""

import pytest
from command_line import run_touretzky
from page_driver import serve_directory

from touretzky.repl.browser.server import PageHandler

pytestmark = pytest.mark.browser


class IsolatingHandler(PageHandler):
    def end_headers(self):
        self.send_header("Cross-Origin-Opener-Policy", "same-origin")
        self.send_header("Cross-Origin-Embedder-Policy", "require-corp")
        super().end_headers()


class IncompleteHandler(PageHandler):
    def translate_path(self, path):
        return super().translate_path(path.replace(".wasm", ".absent"))


def check_stop_keeps_the_session(driver, expect):
    driver.evaluate("(setv kept 5)")
    driver.submit('(do (.write-text (hy.I.pathlib.Path "partial.csv") "a") (while True (print 1)))')
    expect(driver.last_entry.locator(".output")).to_be_attached()
    driver.get_button("Stop").click()
    assert driver.read_output().endswith("Stopped. Your variables, networks and files were kept.")
    assert driver.evaluate("kept") == "5\n"
    assert driver.download("Download partial.csv") == b"a"


def test_stop_keeps_the_session_without_special_headers(driver, expect):
    assert not driver.page.evaluate("crossOriginIsolated")
    check_stop_keeps_the_session(driver, expect)


def test_stop_and_force_stop_with_coop_and_coep_headers(open_page, page_directory, expect):
    with serve_directory(page_directory, IsolatingHandler) as url, open_page(url) as driver:
        assert driver.page.evaluate("crossOriginIsolated")
        check_stop_keeps_the_session(driver, expect)
        check_force_stop_restarts_python(driver)


def check_force_stop_restarts_python(driver):
    driver.evaluate('(setv lost 5) (.write-text (hy.I.pathlib.Path "earlier.csv") "b")')
    driver.submit("(while True (try (while True (print 1)) (except [KeyboardInterrupt])))")
    driver.last_entry.locator(".output").wait_for(state="attached")
    driver.get_button("Stop").click()
    driver.get_button("Force stop").click()
    assert "Variables and networks were lost" in driver.read_output()
    assert driver.evaluate("lost").startswith("Error: lost is not defined")
    assert driver.evaluate('(.read (open "earlier.csv"))') == '"b"\n'


def test_force_stop_restarts_python_without_special_headers(driver):
    check_force_stop_restarts_python(driver)


def test_training_shows_progress_and_can_be_stopped(driver, expect):
    driver.submit("(teach paper-rules :seed (range 500))")
    expect(driver.page.locator("#status")).to_contain_text("Training")
    driver.page.keyboard.press("Control+c")
    assert driver.read_output().startswith("Stopped.")


def test_reload_keeps_work_and_the_session_replays_natively(open_page, page_url, expect, tmp_path):
    with open_page(page_url) as driver:
        driver.evaluate('; A comment.\n(setv word "ata")\n(derive mohawk word)\n(print "* x")')
        driver.evaluate('(show-curve {1 2 3 4} :file "curve.svg")')
        driver.evaluate("(show-curve {1 2 3 4})")
        driver.last_entry.locator("svg").wait_for()
        driver.open_file("words.csv", "ŋa\n")
        driver.editor.fill("(unfinished\n  ŋ")
        log_text = driver.entries.all_text_contents()
        driver.page.reload()
        driver.wait_until_idle()
        assert driver.get_editor_text() == "(unfinished\n  ŋ"
        expect(driver.entries).to_have_text(log_text)
        driver.editor.fill("")
        driver.page.keyboard.press("ArrowUp")
        assert driver.get_editor_text() == "(show-curve {1 2 3 4})"
        assert driver.download("Download words.csv").decode() == "ŋa\n"
        # The record of unchanged output persists, so the file can be replaced.
        assert "Error" not in driver.evaluate('(show-curve {1 5 3 4} :file "curve.svg")')
        driver.last_entry.locator("svg").wait_for()
        assert driver.evaluate("word").startswith("Error: word is not defined")
        (tmp_path / "session.txt").write_bytes(driver.download("Download"))
    assert "\nF  áː d a\n" in (tmp_path / "session.txt").read_text("utf-8")
    result = run_touretzky("diff", "--exact", "session.txt", cwd=tmp_path)
    assert result.stdout == "session.txt: ok\n"


def test_failed_download_is_reported(open_page, page_directory, expect):
    with serve_directory(page_directory, IncompleteHandler) as url, open_page(url) as driver:
        expect(driver.page.locator("#status")).to_contain_text(
            "pyodide.asm.wasm could not be downloaded (status 404)"
        )
