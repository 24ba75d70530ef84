"""A web server for reading the site on this computer."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from coursekit.errors import CourseError


class Handler(SimpleHTTPRequestHandler):
    # Python takes the types from the system, and Windows often has wrong ones for these.
    extensions_map = {".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm"}

    def log_message(self, format: str, *args: Any) -> None:
        pass


def server_for(folder: Path, port: int) -> ThreadingHTTPServer:
    """A server that only this computer can reach. Port 0 asks for any free one."""
    try:
        return ThreadingHTTPServer(("127.0.0.1", port), partial(Handler, directory=str(folder)))
    except (OSError, OverflowError) as error:
        raise CourseError(
            f"Port {port} cannot be used ({error}). Choose one with --port."
        ) from None
