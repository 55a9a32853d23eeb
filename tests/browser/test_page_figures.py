"""Figures and tables in the page, and the examples that it offers."""

import pytest
from command_line import run_session

from touretzky.common.pictures import receive_pictures
from touretzky.common.svg_renderer import render_svg

pytestmark = pytest.mark.browser

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.mark.parametrize(
    "source", ["(demo '(a c d) (teach paper-rules))", '(demo "e+ak+ʔ" mohawk)']
)
def test_demo_steps_through_the_native_frames(driver, expect, source):
    figures = []
    with receive_pictures(figures.append):
        run_session(source)
    driver.evaluate(source)
    [frames] = figures
    for index in reversed(range(len(frames))):
        expect(driver.last_entry.locator("svg > title")).to_have_text(frames[index].title)
        expected = render_svg(frames[index])
        assert driver.last_entry.locator("circle").count() == expected.count("<circle") > 0
        if index == len(frames) - 1:
            with driver.page.expect_download() as download:
                driver.last_entry.get_by_label("Save as SVG").click()
            assert download.value.path().read_text("utf-8") == expected
        driver.last_entry.get_by_label("Previous step").press("Enter")
    driver.last_entry.get_by_role("button", name="Play").press("Enter")
    expect(driver.last_entry.locator("svg > title")).to_have_text(frames[-1].title)


@pytest.mark.parametrize(
    "source, selector",
    [
        (f'(show-curve {{"{MARKUP}" {{1 2 3 4}} "b" {{1 1}}}} :y "{MARKUP}")', "svg"),
        (f'(print "{MARKUP}")', ".output"),
        (f'(raise (ValueError "{MARKUP}"))', ".error"),
    ],
)
def test_user_text_stays_text(driver, expect, source, selector):
    driver.evaluate(source)
    expect(driver.last_entry.locator(selector)).to_contain_text("<img src=x")
    assert driver.page.locator("#log img").count() == 0


def test_table_cells_stay_text(driver, expect):
    driver.open_file("markup.csv", f"underlying,surface\n{MARKUP},a\nata,ata\n")
    driver.evaluate('(check mohawk "markup.csv")')
    expect(driver.last_entry.locator(".table")).to_contain_text("<img src=x")
    assert driver.page.locator("#log img").count() == 0


def test_weights_and_derivations_are_drawn(driver, expect):
    driver.evaluate("(show-weights (teach paper-rules))")
    expect(driver.last_entry.locator("svg")).to_be_visible()
    driver.evaluate('(derive mohawk "je+ʌ̃k+hrek+ʔ" :ordered True)')
    expect(driver.last_entry.get_by_role("cell").last).to_have_text("[jɔ́kreɡeʔ]")


def test_printouts_are_the_papers_in_any_order(driver):
    assert "(chunk R1-R2)" in driver.run_button("Printout 3")
    output = driver.run_button("Printout 2")
    assert "(rule R1)" in output and "(rule R2)" in output and "chunk" not in output


def test_tour_continues_by_keyboard(driver, expect):
    driver.run_button("The tour")
    next_button = driver.page.get_by_role("button", name="Next: ")
    expect(next_button).to_be_focused()
    driver.page.keyboard.press("Enter")
    expect(next_button).to_contain_text("(3 of")
