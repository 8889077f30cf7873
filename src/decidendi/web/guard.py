"""What every request must pass, and what every answer carries."""

import json
import logging
import secrets
import socket
from dataclasses import dataclass, field
from ipaddress import IPv4Address, IPv6Address, ip_address

from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from decidendi.documents.limits import MAX_BYTES

COOKIE = "decidendi_token"
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


@dataclass(frozen=True)
class Access:
    host: str = "127.0.0.1"
    token: str | None = field(default=None, repr=False)
    most_bytes: int = MAX_BYTES

    def __post_init__(self) -> None:
        if not (self.token or is_loopback(self.host)):
            raise ValueError("an address that other machines can reach needs a token")

    def answers_to(self, name: str) -> bool:
        """Another site can point its own name at this machine, and a browser would then trust it with us."""
        if is_loopback(self.host):
            return is_loopback(name)
        return _address(name) is not None or name in (
            "localhost",
            self.host.lower(),
            socket.gethostname().lower(),
        )

    def accepts(self, token: str | None) -> bool:
        return secrets.compare_digest((token or "").encode(), (self.token or "").encode())


def is_loopback(host: str) -> bool:
    address = _address(host)
    return host.lower() == "localhost" if address is None else address.is_loopback


def refusal(status: int, cause: str, headers: dict[str, str] | None = None) -> Response:
    return Response(json.dumps({"error": cause}), status, headers, "application/json")


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app = app
        self._access = access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        started = False

        async def send_guarded(message: Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                started = True
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        request = Request(scope, receive)
        try:
            admitted = self._turn_away(request) or await self._body(request)
            if isinstance(admitted, Response):
                await admitted(scope, receive, send_guarded)
            else:
                await self._app(scope, _replaying(admitted, receive), send_guarded)
        except ClientDisconnect:
            pass
        except Exception as error:
            # Another library's message may quote the case, so only the kind of error is told.
            cause = f"unexpected {type(error).__name__}"
            logging.getLogger("decidendi").error("decidendi: a request failed: %s", cause)
            if not started:
                await refusal(500, cause)(scope, receive, send_guarded)

    def _turn_away(self, request: Request) -> Response | None:
        host = request.headers.get("host", "").lower()
        name, _, port = host.rpartition(":")
        if not self._access.answers_to((name if name and port.isdigit() else host).strip("[]")):
            return refusal(403, "this server does not answer to that host name")
        if request.headers.get("origin") not in (None, f"http://{host}", f"https://{host}"):
            return refusal(403, "requests from another site are refused")
        return self._ask_for_token(request) if self._access.token else None

    def _ask_for_token(self, request: Request) -> Response | None:
        if request.scope["path"] == "/" and self._access.accepts(token := request.query_params.get("token")):
            # The link works once for a browser, and the token leaves its address bar.
            response = RedirectResponse("/", 303)
            response.set_cookie(COOKIE, token or "", httponly=True, samesite="lax")
            return response
        scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
        if self._access.accepts(bearer if scheme.lower() == "bearer" else request.cookies.get(COOKIE)):
            return None
        cause = "this server needs its token: open the link that it printed when it started"
        return refusal(401, cause, {"WWW-Authenticate": "Bearer"})

    async def _body(self, request: Request) -> bytes | Response:
        """A body is refused on its declared length or, where it declares none, as soon as it runs over."""
        most, body = self._access.most_bytes, bytearray()
        if int(request.headers.get("content-length", 0)) <= most:
            async for chunk in request.stream():
                body += chunk
                if len(body) > most:
                    break
            else:
                return bytes(body)
        return refusal(413, f"this is over the limit of {most / 10**6:g} MB", {"Connection": "close"})


def _replaying(body: bytes, receive: Receive) -> Receive:
    waiting: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return waiting.pop() if waiting else await receive()

    return replay


def _address(host: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(host)
    except ValueError:
        return None
