"""The parts of the page that need no browser: its build, its server and its Python."""

import json
import re
import sys
from urllib.request import ProxyHandler, build_opener

import pytest
from command_line import run_session
from page_driver import serve_directory

from touretzky.common.errors import TouretzkyError
from touretzky.common.progress import redirect_progress, show_status, track_progress, track_total
from touretzky.repl.browser.build import PAGE_DIRECTORY, build_page
from touretzky.repl.browser.output_directory import (
    MANIFEST_NAME,
    list_files,
    replace_output_directory,
)
from touretzky.repl.browser.runtime.requests import RequestHandler
from touretzky.repl.browser.server import create_server
from touretzky.repl.browser.tools import PYTHON_VERSION, find_python


def write_files(directory, contents_by_name):
    for name, contents in contents_by_name.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_text(contents)
    return directory


@pytest.fixture
def site(tmp_path):
    source = write_files(tmp_path / "first", {"index.html": "first", "assets-1/main.js": ""})
    replace_output_directory(source, tmp_path / "site")
    return tmp_path / "site"


def test_rebuild_replaces_its_own_output(site, tmp_path):
    source = write_files(tmp_path / "second", {"index.html": "second", "assets-2/main.js": ""})
    replace_output_directory(source, site)
    assert {path.name for path in site.iterdir()} == {"index.html", "assets-2", MANIFEST_NAME}
    assert (site / "index.html").read_text() == "second"


@pytest.mark.parametrize("name", ["notes.txt", "assets-1/.notes", "index.html", MANIFEST_NAME])
def test_build_refuses_a_directory_with_a_users_file(site, name):
    write_files(site, {name: "mine"})
    files = {path: path.read_bytes() for path in list_files(site)}
    with pytest.raises(TouretzkyError, match="is not unchanged output"):
        build_page(site)
    assert {path: path.read_bytes() for path in list_files(site)} == files


def test_build_names_a_missing_tool(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(TouretzkyError, match="needs absent-python, which was not found"):
        build_page(tmp_path / "site", "absent-python")
    monkeypatch.setattr(sys, "version", f"{PYTHON_VERSION}.0")
    with pytest.raises(TouretzkyError, match="needs npm.*Install Node.js"):
        build_page(tmp_path / "site")
    assert not (tmp_path / "site").exists()


@pytest.mark.skipif(sys.version.startswith(PYTHON_VERSION), reason="this is the right version")
def test_build_rejects_another_version_of_python():
    with pytest.raises(TouretzkyError, match=f"is not Python {PYTHON_VERSION}"):
        find_python(sys.executable)


def test_npm_packages_are_pinned_by_digest_and_name_no_registry():
    packages = json.loads((PAGE_DIRECTORY / "package-lock.json").read_bytes())["packages"]
    root = packages.pop("")
    assert all(re.fullmatch(r"[\d.]+", version) for version in root["dependencies"].values())
    assert all(
        "integrity" in package and "resolved" not in package for package in packages.values()
    )


def test_server_serves_only_a_built_page_and_only_on_loopback(site, tmp_path):
    with serve_directory(site) as url, build_opener(ProxyHandler({})).open(url) as response:
        assert url.startswith("http://127.0.0.1:") and response.read() == b"first"
    with pytest.raises(TouretzkyError, match="has no built page"):
        create_server(tmp_path, 0)


def test_events_carry_the_output_and_the_transcript():
    source, events = '(print "* a") (derive mohawk "ata") (dmeo)', []
    handler = RequestHandler(lambda text: events.append(json.loads(text)))
    assert handler.evaluate_submission(f"; Note\n{source}") == "done"
    kinds = list(dict.fromkeys(event["kind"] for event in events))
    assert kinds == ["comment", "input", "output", "table", "error", "end"]
    assert events[-1]["transcript"] == f"* {source}\n\\{run_session(source)}"


def test_progress_is_redirected_as_text():
    with redirect_progress((lines := []).append), show_status("Searching") as set_status:
        assert list(track_progress("ab", "Training", "rounds")) == ["a", "b"]
        assert list(track_total(["abc"], len, "Reading", "words")) == ["abc"]
        set_status("2 rules")
    assert lines == [
        "Training: 0 of 2 rounds",
        "Training: 1 of 2 rounds",
        "Reading: 3 words",
        "Searching: 2 rules",
    ]
