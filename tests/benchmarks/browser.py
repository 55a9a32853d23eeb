"""Measure the page's download size, and its time to the first demo against bare Pyodide.

Usage: .venv/bin/python tests/benchmarks/browser.py BUILT_DIRECTORY [ROUNDS]

The baseline is npm's Pyodide in a worker, importing the page's own compiled Hy and numpy.
"""

import gzip
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from zipfile import ZipFile

import harness  # noqa: F401  (puts tests/support on the path)
from page_driver import PageDriver, launch_chromium, serve_directory

from touretzky.repl.browser.build import PAGE_DIRECTORY
from touretzky.repl.browser.output_directory import list_files, replace_output_directory

MAX_RATIO, MAX_MEGABYTES = 1.5, 15
BASELINE_PAGE = """<script>
new Worker("worker.js", { type: "module" }).onmessage = () => document.body.append("imported");
</script>"""
BASELINE_WORKER = """
import { loadPyodide } from "./pyodide.mjs";
const download = fetch("packages.zip").then((response) => response.arrayBuffer());
const pyodide = await loadPyodide();
pyodide.unpackArchive(await download, "zip");
pyodide.runPython("import hy, numpy");
postMessage("");
"""


def build_baseline(built_directory, work_directory):
    """Build the baseline's page under `work_directory`, and return its directory."""
    project = shutil.copytree(PAGE_DIRECTORY, work_directory / "project")
    subprocess.run([shutil.which("npm"), "ci", "--silent"], cwd=project, check=True)
    source = project / "node_modules/pyodide"
    (source / "index.html").write_text(BASELINE_PAGE)
    (source / "worker.js").write_text(BASELINE_WORKER)
    with (
        ZipFile(next(built_directory.glob("*/packages.zip"))) as original,
        ZipFile(source / "packages.zip", "w") as archive,
    ):
        for info in original.infolist():
            if info.filename.startswith(("hy/", "funcparserlib/", "numpy/")):
                archive.writestr(info, original.read(info))
    replace_output_directory(source, work_directory / "baseline")
    return work_directory / "baseline"


def wait_for_demo(page):
    """Ask for the first printout, and wait until its text and its picture are shown."""
    PageDriver(page).run_button("Printout 1")
    page.locator("figure svg").wait_for()


def wait_for_imports(page):
    page.get_by_text("imported").wait_for(timeout=0)


def measure_visit(browser, url, wait_until_done):
    """Return the elapsed and CPU seconds of a visit to `url`, with an empty cache."""
    session = browser.new_browser_cdp_session()

    def get_cpu_times():
        processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
        return {process["id"]: process["cpuTime"] for process in processes}

    with browser.new_context() as context:
        page = context.new_page()
        start_cpu_times, start_time = get_cpu_times(), time.perf_counter()
        page.goto(url)
        wait_until_done(page)
        seconds, cpu_times = time.perf_counter() - start_time, get_cpu_times()
        return seconds, sum(cpu_times[key] - start_cpu_times.get(key, 0) for key in cpu_times)


def main(built_directory, round_count=5):
    built_directory = Path(built_directory)
    contents = [path.read_bytes() for path in list_files(built_directory)]
    megabytes = sum(min(len(data), len(gzip.compress(data, 6))) for data in contents) / 1e6
    print(f"download           {megabytes:.1f} MB with gzip (at most {MAX_MEGABYTES}), ", end="")
    print(f"{sum(map(len, contents)) / 1e6:.1f} MB without", flush=True)
    with (
        tempfile.TemporaryDirectory() as work_directory,
        serve_directory(build_baseline(built_directory, Path(work_directory))) as baseline_url,
        serve_directory(built_directory) as url,
        launch_chromium() as browser,
    ):
        rounds = [
            measure_visit(browser, url, wait_for_demo)
            + measure_visit(browser, baseline_url, wait_for_imports)
            for _ in range(int(round_count))
        ]
    medians = list(map(statistics.median, zip(*rounds, strict=True)))
    for name, (seconds, baseline) in {"first demo": medians[::2], "in CPU": medians[1::2]}.items():
        print(f"{name:18} {seconds:.2f} s against {baseline:.2f} s, {seconds / baseline:.2f} times")
    return megabytes > MAX_MEGABYTES or medians[0] > MAX_RATIO * medians[2]


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
