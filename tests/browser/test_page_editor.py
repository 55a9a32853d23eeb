"""The page's editor and controls, by keyboard."""

import pytest
from command_line import run_session

pytestmark = pytest.mark.browser


@pytest.mark.parametrize(
    "source", ["(help)", "(describe 'teach)", "(dmeo 1)", "(DEMO '(A C D) :INSIDE TRUE)", "(/ 1 0)"]
)
def test_output_is_that_of_the_terminal(driver, source):
    driver.evaluate(source)
    blocks = driver.last_entry.locator(".output, .error").all_text_contents()
    assert "".join(blocks) == run_session(source)


def test_enter_indents_an_incomplete_form_and_submits_a_complete_one(driver, expect):
    with driver.expect_entry():
        driver.page.keyboard.type("(max 1\n2\n3)\n")
    assert driver.read_output() == "3\n"
    assert driver.last_entry.locator(".input").text_content() == "(max 1\n     2\n     3)"
    assert driver.get_editor_text() == ""


def test_forms_typed_during_a_run_are_evaluated_in_order(driver, expect):
    driver.submit("(while True)")
    driver.page.keyboard.type("(setv ahead 20)\n(+ ahead\n1)\n(unfinished")
    driver.page.keyboard.press("Control+c")
    expect(driver.last_entry.locator(".output")).to_have_text("21\n")
    assert driver.get_editor_text() == "(unfinished"


def test_tab_completes_and_the_hint_shows_the_signature(driver, expect):
    driver.evaluate("(defn add-up [n [by 2] [both False]])")
    driver.page.keyboard.type("(add-u")
    driver.page.keyboard.press("Tab")
    expect(driver.editor).to_have_text("(add-up")
    expect(driver.page.locator("#hint")).to_have_text("(add-up n :by 2 :both False)")
    expect(driver.editor.locator(".token-operator")).to_have_text("add-up")
    driver.page.keyboard.type(" 1 :b")
    driver.page.keyboard.press("Tab")
    expect(driver.page.get_by_role("option")).to_have_text([":by", ":both"])
    driver.page.keyboard.press("ArrowDown")
    driver.page.keyboard.press("Enter")
    expect(driver.editor).to_have_text("(add-up 1 :both")


def test_exception_during_completion_keeps_the_session(driver):
    driver.evaluate("(defclass Broken [] (defn __dir__ [self] (/ 1 0))) (setv broken (Broken))")
    driver.page.keyboard.type("broken.")
    driver.page.keyboard.press("Tab", delay=300)  # The menu's request is debounced.
    assert driver.evaluate("(. (type broken) __name__)") == '"Broken"\n'


def test_history_is_recalled_and_searched(driver, expect):
    for source in ('"older input"', '"newer input"'):
        driver.evaluate(source)
    driver.page.keyboard.type("older")
    for key, expected in [("ArrowUp", '"newer input"'), ("ArrowDown", "older")]:
        driver.page.keyboard.press(key)
        assert driver.get_editor_text() == expected
    driver.page.keyboard.press("Control+r")
    expect(driver.page.get_by_role("option")).to_have_text(['"older input"'])
    driver.page.keyboard.press("Enter")
    assert driver.get_editor_text() == '"older input"'


def test_tab_leaves_the_editor_and_reaches_every_control_after_it(driver):
    controls = driver.page.locator("#run, #sidebar :is(button, a)").all()
    for control in controls:
        driver.page.keyboard.press("Tab")
        assert control.evaluate("element => element === document.activeElement")
    assert len(controls) > 20


def test_pasted_transcript_runs_only_its_forms(driver):
    assert driver.evaluate("* (setv pasted 4)\n\n* (* pasted 2)\n8\n") == "8\n"


def test_ipa_marks_and_symbols_keep_columns_aligned(driver):
    driver.evaluate('(for [s ["abcd" "ʌ̃́ɔ́t͡ʃ" "●→∅█" "kʰa˥"]] (print s))')
    widths = driver.last_entry.locator(".output").evaluate("""async (block) => {
        await document.fonts.ready;
        return block.textContent.trim().split("\\n").map((line) => {
            const span = block.appendChild(document.createElement("span"));
            span.textContent = line;
            return span.getBoundingClientRect().width;
        });
    }""")
    assert widths == pytest.approx([32] * 4, abs=0.1)


def test_narrow_page_does_not_scroll_sideways(driver, expect):
    original_size = driver.page.viewport_size
    driver.page.set_viewport_size({"width": 360, "height": 640})
    try:
        driver.get_button("Menu").click()
        driver.run_button("jita")
        expect(driver.editor).to_be_visible()
        assert driver.page.evaluate("document.documentElement.scrollWidth") == 360
    finally:
        driver.page.set_viewport_size(original_size)
