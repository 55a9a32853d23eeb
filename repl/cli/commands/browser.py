"""The build-page and serve-page commands."""

from argparse import Namespace
from pathlib import Path

from touretzky.repl.cli.commands import AddCommand

DEFAULT_PORT = 1989  # Fixed, because the browser stores the user's files for each port.


def add_commands(add_command: AddCommand) -> None:
    builder, server = add_command("build-page", build_page), add_command("serve-page", serve_page)
    for parser in (builder, server):
        parser.add_argument("directory", metavar="DIRECTORY", type=Path)
    builder.add_argument("--python", metavar="PATH", help="Python 3.14; by default, python3.14")
    server.add_argument("--port", type=int, default=DEFAULT_PORT, help="by default, %(default)s")


def build_page(options: Namespace) -> int:
    """Build the REPL as a static page, for any web host.

    This needs Node.js and Python 3.14.  DIRECTORY must be new, empty, or an earlier build.
    """
    from touretzky.repl.browser import build

    build.build_page(options.directory, options.python)
    print(f"Built. To try it: touretzky serve-page {options.directory}")
    return 0


def serve_page(options: Namespace) -> int:
    """Serve a built page to this computer only."""
    from touretzky.repl.browser.server import create_server, get_url

    with create_server(options.directory, options.port) as server:
        print(f"Serving on {get_url(server)} until Ctrl-C.", flush=True)
        server.serve_forever()
    return 0
