"""Opening, editing, diffing and downloading files in the page, and links that carry forms."""

import pytest
from command_line import run_touretzky

from touretzky.repl.browser.examples import list_examples

pytestmark = pytest.mark.browser


def test_bundled_transcripts_replay_without_differences(driver):
    assert driver.run_button("Replay and diff all").splitlines() == [
        f"{name}.txt: ok" for name in list_examples()
    ]


def test_diff_shows_differences_and_leaves_the_session_alone(driver, tmp_path):
    transcript = "* (setv kept 0)\n\n* (+ 1 1)\n3\n"
    (tmp_path / "lesson.txt").write_text(transcript)
    driver.evaluate("(setv kept 7)")
    driver.open_file("lesson.txt", transcript)
    expected = run_touretzky("diff", "lesson.txt", cwd=tmp_path).stdout
    assert driver.run_button("Diff lesson.txt") == expected and "\n-3\n+2\n" in expected
    assert driver.evaluate("kept") == "7\n"


def test_opened_files_are_read_edited_and_deleted(driver, expect):
    driver.open_file("devoicing.txt", "Devoicing: [-sonorant] -> [-voice] / _ #\n")
    driver.open_file('<b>"ŋ".hy', '(print (. (derive "devoicing.txt" "tad") surface))')
    assert driver.run_button('Load <b>"ŋ".hy') == "tat\n"
    driver.get_button("devoicing.txt").click()
    driver.page.get_by_role("dialog").get_by_role("textbox").fill("Raising: a -> e / _ d\n")
    driver.page.keyboard.press("Escape")
    assert driver.run_button('Load <b>"ŋ".hy') == "ted\n"
    driver.page.once("dialog", lambda dialog: dialog.accept())
    driver.get_button("Delete devoicing.txt").click()
    expect(driver.get_button("devoicing.txt")).to_have_count(0)
    assert driver.evaluate('(hy.I.os/path.exists "devoicing.txt")') == "False\n"


def test_opening_a_file_asks_before_it_replaces_another(driver):
    driver.open_file("notes.csv", "first")
    with driver.page.expect_event("dialog") as dialog:
        driver.page.once("dialog", lambda dialog: dialog.dismiss())
        driver.open_file("notes.csv", "second")
    assert "notes.csv" in dialog.value.message
    assert driver.download("Download notes.csv") == b"first"


def test_written_files_download_and_open_natively(driver, tmp_path):
    driver.evaluate('(teach paper-rules) (chunk "acd") (save-network "chunked.npz")')
    (tmp_path / "chunked.npz").write_bytes(driver.download("Download chunked.npz"))
    source = '(rewrite "acd" (load-network "chunked.npz"))'
    assert "BED in 1 firing" in run_touretzky(input_text=source, cwd=tmp_path).stdout
    driver.evaluate('(show-curve {1 2 3 4} :file "curve.svg")')
    assert b"<svg" in driver.download("Download curve.svg")


def test_link_shows_its_forms_and_runs_them_only_on_request(driver, open_page, expect):
    forms = '(print "<b>ʌ̃+%20&" (* 6 7))'
    driver.editor.fill(forms)
    driver.get_button("Link…").click()
    link = driver.page.get_by_label("Link", exact=True).input_value()
    with open_page(link) as visitor:
        visitor.wait_until_idle()
        assert visitor.page.locator("#shared pre").text_content() == forms
        visitor.page.keyboard.press("Enter")
        assert visitor.evaluate("0") == "0\n" and visitor.entries.count() == 1
        assert visitor.run_button("Run these forms") == "<b>ʌ̃+%20& 42\n"
        assert "#" not in visitor.page.url
        visitor.page.evaluate("location.hash = 'forms=1%E2%80%AE2'")
        expect(visitor.page.locator("#shared pre")).to_have_text("1<U+202E>2")
