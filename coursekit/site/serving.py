"""A web server for reading the site on this computer."""

import os
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from coursekit.errors import CourseError


class Handler(SimpleHTTPRequestHandler):
    # Python takes the types from the system, and Windows often has wrong ones for these.
    extensions_map = {".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm"}

    def handle(self) -> None:
        with suppress(ConnectionError):  # the reader left while a file was on its way
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        pass


class Server(ThreadingHTTPServer):
    allow_reuse_address = os.name != "nt"  # on Windows it would share a port that is in use
    request_queue_size = 64  # a page asks for some thirty files at once


def server_for(folder: Path, port: int) -> Server:
    """A server that only this computer can reach. Port 0 asks for any free one."""
    try:
        return Server(("127.0.0.1", port), partial(Handler, directory=str(folder)))
    except (OSError, OverflowError) as error:
        raise CourseError(
            f"Port {port} cannot be used ({error}). Choose one with --port."
        ) from None
