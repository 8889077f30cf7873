"""How decidendi presents itself to a server, and what it says when one refuses it."""

from importlib.metadata import version

import httpx

from decidendi.errors import DecidendiError

TIMEOUT_SECONDS = 75.0
_REFUSALS = (401, 403, 451)


def open_client(url: str, *, timeout: float = TIMEOUT_SECONDS, redirects: bool = False) -> httpx.Client:
    try:
        base = httpx.URL(url)
    except httpx.InvalidURL:
        base = httpx.URL()
    if base.scheme not in ("http", "https") or not base.host:
        raise DecidendiError(f"{url!r} is not an address that starts with http:// or https://")
    agent = {"User-Agent": f"decidendi/{version('decidendi')}"}
    return httpx.Client(base_url=base, headers=agent, timeout=timeout, follow_redirects=redirects)


def refusal(response: httpx.Response) -> str | None:
    """How the server turned this program away, if it did."""
    if response.headers.get("cf-mitigated", "").lower() == "challenge":
        return f"HTTP {response.status_code}, a Cloudflare challenge that is meant for a browser"
    return f"HTTP {response.status_code}" if response.status_code in _REFUSALS else None


def failure(error: httpx.RequestError) -> str:
    if isinstance(error, httpx.TimeoutException):
        return "no answer in time"
    return f"cannot connect: {error}" if isinstance(error, httpx.ConnectError) else "the reply broke off"
