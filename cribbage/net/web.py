"""Answers a browser: serves the files of the guest's page, and lets only that page connect."""

import re
from functools import cache
from http import HTTPStatus
from pathlib import Path
from urllib.parse import urlsplit

from websockets.asyncio.server import ServerConnection
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

PAGE = Path(__file__).parent / "static"
_CONTENT_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; connect-src 'self'"
)
_PLAIN_ORIGIN = re.compile(r"https?://[a-z0-9.-]+(:\d+)?")


def answer_http(
    connection: ServerConnection, request: Request, public_url: str | None
) -> Response | None:
    """Return a file of the page or a refusal, or None to let the request become a WebSocket."""
    own_origins = _own_origins(request, public_url)
    wants_websocket = bool(request.headers.get_all("Upgrade"))
    if wants_websocket:
        # A browser names the site whose page is connecting. A terminal sends no Origin.
        is_own_page_or_terminal = all(
            origin in own_origins for origin in request.headers.get_all("Origin")
        )
        if is_own_page_or_terminal:
            return None
        return connection.respond(HTTPStatus.FORBIDDEN, "That page is not this table's own.\n")
    response = _file_response(connection, request.path, own_origins)
    # websockets 16, the last for Python 3.10, refuses all but GET and has no `method`.
    if getattr(request, "method", "GET") == "HEAD":
        response.body = b""
    return response


def _own_origins(request: Request, public_url: str | None) -> set[str]:
    """Return the origins of this server's own page: the host that was asked for, or its proxy."""
    origins = {
        f"{scheme}://{host}".lower()
        for scheme in ("http", "https")
        for host in request.headers.get_all("Host")
    }
    if public_url:
        parts = urlsplit(public_url)
        # A browser leaves the usual port out of an origin.
        origins.add(re.sub(":(80|443)$", "", f"{parts.scheme}://{parts.netloc}"))
    return origins


def _file_response(connection: ServerConnection, path: str, own_origins: set[str]) -> Response:
    """Return the file of the page that a URL's path names, or a 404."""
    # Only the last part of the path counts, so a proxy may keep its own prefix or take it off.
    without_query = path.partition("?")[0]
    name = without_query.rpartition("/")[2] or "index.html"
    body = _page_files().get(name)
    if body is None:
        return connection.respond(HTTPStatus.NOT_FOUND, "There is no such page.\n")
    headers = {
        "Content-Type": f"{_CONTENT_TYPES[Path(name).suffix]}; charset=utf-8",
        "Content-Length": str(len(body)),
        "Content-Security-Policy": _security_policy(own_origins),
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
        "Cache-Control": "no-cache",
        "Connection": "close",
    }
    return Response(HTTPStatus.OK, "OK", Headers(headers), body)


@cache
def _page_files() -> dict[str, bytes]:
    return {
        file.name: file.read_bytes() for file in PAGE.iterdir() if file.suffix in _CONTENT_TYPES
    }


def _security_policy(own_origins: set[str]) -> str:
    """Return the Content-Security-Policy, with the page's own WebSocket named in `connect-src`.

    Before Safari 16, 'self' does not cover that WebSocket.
    """
    # An origin comes from the visitor's Host header, so one with anything odd in it is left out.
    plain_origins = [origin for origin in own_origins if _PLAIN_ORIGIN.fullmatch(origin)]
    websocket_origins = sorted(origin.replace("http", "ws", 1) for origin in plain_origins)
    return " ".join([_SECURITY_POLICY, *websocket_origins])
