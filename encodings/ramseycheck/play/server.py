"""A web server for one user, on the loopback address. It answers no page but its own."""

import contextlib
import threading
import webbrowser
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from queue import Empty, SimpleQueue
from socketserver import ThreadingTCPServer
from typing import Any, NamedTuple
from urllib.parse import parse_qs, urlsplit

from ramseycheck.kernel.command import output
from ramseycheck.kernel.errors import InputError

_ADDRESS = "127.0.0.1"
_HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff", "X-Frame-Options": "DENY"}


class Request(NamedTuple):
    method: str
    path: str
    query: Mapping[str, list[str]]


class Answer(NamedTuple):
    text: str
    kind: str = "text/plain"
    status: HTTPStatus = HTTPStatus.OK
    last: bool = False  # whether the server then stops


def serve(port: int, respond: Callable[[Request], Answer], started: Callable[[], None]) -> None:
    """Prints the URL, opens it, and answers until an answer is the last. Port 0 is any that is free.

    `respond` runs in this thread, one request at a time, so Ctrl-C reaches it.
    """
    try:
        server = _Server((_ADDRESS, port), _Handler)
    except OSError as error:
        raise InputError(f"cannot listen on port {port}: {error.strerror}") from None
    url = f"http://{_ADDRESS}:{server.server_address[1]}/"
    with server:
        threading.Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
        try:
            output(f"{url}\n")
            started()
            # A browser for the terminal does not return until it is closed.
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
            while not server.done.is_set():
                with contextlib.suppress(Empty):
                    request, answer = server.waiting.get(timeout=0.1)
                    answer.set_result(respond(request))
        finally:
            server.shutdown()


class _Server(ThreadingTCPServer):
    allow_reuse_address = daemon_threads = True

    def __init__(self, address: tuple[str, int], handler: type[BaseHTTPRequestHandler]) -> None:
        super().__init__(address, handler)
        self.waiting: SimpleQueue[tuple[Request, Future[Answer]]] = SimpleQueue()
        self.done = threading.Event()


class _Handler(BaseHTTPRequestHandler):
    server: _Server

    def do_GET(self) -> None:
        answer = self._answer()
        body = answer.text.encode(errors="replace")
        with contextlib.suppress(ConnectionError):  # the tab was closed meanwhile
            self.send_response(answer.status)
            headers = {"Content-Type": f"{answer.kind}; charset=utf-8", "Content-Length": str(len(body))}
            for name, value in (_HEADERS | headers).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)
        if answer.last:
            self.server.done.set()

    do_POST = do_GET

    def log_message(self, format: str, *_: Any) -> None:
        pass

    def _answer(self) -> Answer:
        if not self._from_own_page():
            return Answer("This server answers only its own page.\n", status=HTTPStatus.FORBIDDEN)
        address, answer = urlsplit(self.path), Future[Answer]()
        query = parse_qs(address.query, keep_blank_values=True)
        self.server.waiting.put((Request(self.command, address.path, query), answer))
        return answer.result()

    def _from_own_page(self) -> bool:
        """Whether the request names this server, and no other page made it. Another page may only link to the game."""
        headers, port = self.headers, self.server.server_address[1]
        hosts = [f"{name}:{port}".removesuffix(":80") for name in (_ADDRESS, "localhost")]
        link = self.command == "GET" and headers["Sec-Fetch-Dest"] == "document"
        return (
            headers["Host"] in hosts
            and headers["Origin"] in (None, f"http://{headers['Host']}")
            and (link or headers["Sec-Fetch-Site"] in (None, "none", "same-origin"))
        )
