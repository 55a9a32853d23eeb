"""Serve a built page on loopback, as a static host would."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from touretzky.common.errors import check_count, fail
from touretzky.repl.browser.output_directory import read_manifest

LOOPBACK_ADDRESS = "127.0.0.1"


class PageHandler(SimpleHTTPRequestHandler):
    """A static file handler that logs nothing."""

    # On Windows the default types come from the registry, where .js may be plain text.
    extensions_map = {".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm"}

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # Revalidate, in case of a rebuild.
        super().end_headers()

    def log_message(self, format: str, *arguments: object) -> None:
        pass


def create_server(
    directory: Path, port: int, handler: type[PageHandler] = PageHandler
) -> ThreadingHTTPServer:
    """Return a server for the page in `directory`, bound to `port`, or to a free port if 0."""
    check_count("The port", port, 0, 65_535)
    if not read_manifest(directory):
        fail(f"{directory} has no built page. Run: touretzky build-page {directory}")
    try:
        return ThreadingHTTPServer((LOOPBACK_ADDRESS, port), partial(handler, directory=directory))
    except OSError as error:
        fail(f"Cannot listen on port {port}: {error.strerror}. Choose another with --port.")


def get_url(server: ThreadingHTTPServer) -> str:
    return f"http://{LOOPBACK_ADDRESS}:{server.server_port}/"
