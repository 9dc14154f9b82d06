"""What a browser asks of the server: the guest's page, and a WebSocket from that page alone."""

import re
from functools import cache
from http import HTTPStatus
from pathlib import Path
from urllib.parse import urlsplit

from websockets.asyncio.server import ServerConnection
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

PAGE = Path(__file__).parent / "page"
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; connect-src 'self'"
)


@cache
def _files() -> dict[str, bytes]:
    return {file.name: file.read_bytes() for file in PAGE.iterdir() if file.suffix in _TYPES}


def screen(
    connection: ServerConnection, request: Request, public_url: str | None
) -> Response | None:
    """The answer to a request, or None to let it become a WebSocket."""
    headers = request.headers
    own = {
        f"{scheme}://{host}".lower()
        for scheme in ("http", "https")
        for host in headers.get_all("Host")
    }
    if public_url:
        parts = urlsplit(public_url)
        own.add(re.sub(":(80|443)$", "", f"{parts.scheme}://{parts.netloc}"))
    if not headers.get_all("Upgrade"):
        response = _file(connection, request.path, own)
        # websockets 16, the last for Python 3.10, refuses all but GET and has no `method`.
        if getattr(request, "method", "GET") == "HEAD":
            response.body = b""
        return response
    if not own.issuperset(headers.get_all("Origin")):
        return connection.respond(HTTPStatus.FORBIDDEN, "That page is not this table's own.\n")
    return None


def _policy(own: set[str]) -> str:
    """Before Safari 16, 'self' does not cover the page's own WebSocket, so that is named too."""
    plain = (origin for origin in own if re.fullmatch(r"https?://[a-z0-9.-]+(:\d+)?", origin))
    return " ".join([_POLICY, *sorted(origin.replace("http", "ws", 1) for origin in plain)])


def _file(connection: ServerConnection, path: str, own: set[str]) -> Response:
    """Only the last part of a path counts, so a proxy may keep its own prefix or take it off."""
    name = path.partition("?")[0].rpartition("/")[2] or "index.html"
    if (body := _files().get(name)) is None:
        return connection.respond(HTTPStatus.NOT_FOUND, "There is no such page.\n")
    headers = {
        "Content-Type": f"{_TYPES[Path(name).suffix]}; charset=utf-8",
        "Content-Length": str(len(body)),
        "Content-Security-Policy": _policy(own),
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
        "Cache-Control": "no-cache",
        "Connection": "close",
    }
    return Response(HTTPStatus.OK, "OK", Headers(headers), body)
