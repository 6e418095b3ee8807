"""Serve a directory over HTTP on the loopback interface."""

import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

# The Windows registry may map scripts to text/plain, which browsers refuse to run.
MIME_TYPES = {
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".wasm": "application/wasm",
}


class SiteRequestHandler(SimpleHTTPRequestHandler):
    extensions_map = MIME_TYPES

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # show rebuilt pages at once
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        """Suppress the request log."""


class SiteServer(ThreadingHTTPServer):
    """Serve `directory` at `self.url`. A `port` of 0 selects any free port."""

    request_queue_size = 64  # a page requests many files concurrently

    def __init__(self, directory: Path, port: int) -> None:
        handler = partial(SiteRequestHandler, directory=directory)
        super().__init__(("127.0.0.1", port), handler)
        self.url = f"http://127.0.0.1:{self.server_port}/"

    def handle_error(self, request: Any, client_address: Any) -> None:
        # A browser closes its connections when the reader leaves a loading page.
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)
