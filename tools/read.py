"""Serve the built book on the loopback interface, and open it in a browser."""

import argparse
import webbrowser
from contextlib import suppress
from pathlib import Path
from threading import Thread

from tools.common.paths import SITE_DIRECTORY
from tools.common.server import SiteServer

DEFAULT_PORT = 8642  # fixed, because browsers store readers' answers per origin


def serve_book(site_directory: Path, port: int) -> None:
    """Serve `site_directory` on `port` until the user presses Ctrl+C."""
    if not (site_directory / "index.html").exists():
        raise SystemExit("The book is not built yet. Run: make read")
    try:
        server = SiteServer(site_directory, port)
    except OSError as error:
        raise SystemExit(
            f"Port {port} is not free ({error.strerror}). If the book is being served "
            f"already, open http://127.0.0.1:{port}/. If not: make read PORT={port + 1}"
        ) from None
    with server, suppress(KeyboardInterrupt):
        print(f"The book is at {server.url} until you press Ctrl+C.", flush=True)
        Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        server.serve_forever()


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.read", description=__doc__)
    parser.add_argument(
        "port", nargs="?", type=int, default=DEFAULT_PORT, help="default: %(default)s"
    )
    serve_book(SITE_DIRECTORY, parser.parse_args().port)


if __name__ == "__main__":
    main()
