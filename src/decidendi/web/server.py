"""Listening: on which address, and with which token."""

import errno
import os
import re
import secrets
import socket
from ipaddress import ip_address

import uvicorn

from decidendi.errors import DecidendiError
from decidendi.web.app import create_app
from decidendi.web.desk import Desk
from decidendi.web.guard import Access, is_loopback

TOKEN = "DECIDENDI_TOKEN"


def choose_access(host: str) -> Access:
    """The user's token if there is one. Without it, an address beyond loopback gets a new one."""
    token = os.environ.get(TOKEN)
    if token and not re.fullmatch(r"[A-Za-z0-9_.~-]{16,}", token):
        raise DecidendiError(f"{TOKEN} must be at least 16 letters, digits, hyphens or underscores")
    return Access(host, token or (None if is_loopback(host) else secrets.token_urlsafe(24)))


class Server:
    """Takes its port at once, so that a busy one is told first and a browser's first request waits."""

    def __init__(self, access: Access, port: int) -> None:
        self._access = access
        family = socket.AF_INET6 if ":" in access.host else socket.AF_INET
        try:
            self._socket = socket.create_server((access.host, port), family=family)
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise DecidendiError(f"port {port} is in use: give another with --port") from error
            raise DecidendiError(f"cannot listen on {access.host}, port {port}: {error.strerror}") from error
        # asyncio sets this only on sockets that it made. Without it, each answer waits 40 ms for an ACK.
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    @property
    def link(self) -> str:
        address, port = self._socket.getsockname()[:2]
        host = socket.gethostname() if ip_address(address).is_unspecified else self._access.host
        query = f"?token={self._access.token}" if self._access.token else ""
        return f"http://{f'[{host}]' if ':' in host else host}:{port}/{query}"

    def run(self, desk: Desk) -> None:
        """Until Ctrl-C. There is no access log, since a request's address can hold a file's name."""
        app = create_app(desk, self._access)
        config = uvicorn.Config(
            app, log_level="error", access_log=False, server_header=False, proxy_headers=False, ws="none"
        )
        desk.warm_up()
        uvicorn.Server(config).run([self._socket])
