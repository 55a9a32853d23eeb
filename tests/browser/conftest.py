"""Fixtures for the tests marked browser, which run on the build that TOURETZKY_PAGE names."""

import os
from contextlib import contextmanager

import pytest
from page_driver import PageDriver, launch_chromium, serve_directory


@pytest.fixture(scope="session")
def page_directory():
    assert "TOURETZKY_PAGE" in os.environ, "Set TOURETZKY_PAGE to a built page, or run .ci/browser."
    return os.environ["TOURETZKY_PAGE"]


@pytest.fixture(scope="session")
def page_url(page_directory):
    with serve_directory(page_directory) as url:
        yield url


@pytest.fixture(scope="session")
def open_page():
    """Return a context manager that visits a URL in a new profile, and yields a `PageDriver`.

    It fails if the page or its workers request another origin, or have an uncaught exception.
    """

    @contextmanager
    def visit_url(url, **context_options):
        with browser.new_context(**context_options) as context:
            requested_urls, errors = [], []
            context.on("request", lambda request: requested_urls.append(request.url))
            context.on("weberror", lambda error: errors.append(error.error))
            # The content security policy blocks a request before it is reported as one.
            context.on("console", lambda x: "Security Policy" in x.text and errors.append(x.text))
            page = context.new_page()
            page.goto(url)
            yield PageDriver(page)
        origin = "/".join(url.split("/")[:3]) + "/"
        assert any(requested.endswith("packages.zip") for requested in requested_urls)
        assert [x for x in requested_urls if not x.startswith((origin, f"blob:{origin}"))] == []
        assert errors == []

    with launch_chromium() as browser:
        yield visit_url


@pytest.fixture(scope="session")
def shared_driver(open_page, page_url):
    with open_page(page_url) as driver:
        yield driver


@pytest.fixture
def driver(shared_driver):
    """Return an idle page with an empty editor. Tests share it, since Python is slow to start."""
    shared_driver.page.keyboard.press("Escape")
    shared_driver.wait_until_idle()
    shared_driver.editor.fill("")
    return shared_driver


@pytest.fixture
def expect():
    from playwright.sync_api import expect

    return expect
