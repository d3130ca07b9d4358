"""Opening a server's socket. Beyond loopback, that needs a token."""

import ipaddress
import socket

from tankfold.base.errors import InputError, quote
from tankfold.net.lines import LOOPBACK

TOKEN_VARIABLE = "TANKFOLD_TOKEN"
TOKEN_LENGTHS = range(16, 257)


def check_access(host: str, token: str) -> None:
    if token and len(token) not in TOKEN_LENGTHS:
        raise InputError(
            f"a token has {TOKEN_LENGTHS[0]} to {TOKEN_LENGTHS[-1]} characters, not {len(token):,}"
        )
    if not token and not is_loopback(host):
        raise InputError(
            f"other computers may reach {quote(host)}, so the server needs a token: "
            f"set {TOKEN_VARIABLE} to a secret of at least {TOKEN_LENGTHS[0]} characters"
        )


def listen(host: str, port: int, token: str) -> socket.socket:
    check_access(host, token)
    address, family = (
        LOOPBACK if host == "localhost" else host,
        socket.AF_INET6 if ":" in host else socket.AF_INET,
    )
    try:
        return socket.create_server((address, port), family=family)
    except (OSError, TypeError, ValueError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (")[0]
        raise InputError(f"cannot listen on {quote(host)}, port {port}: {cause}") from None


def is_loopback(host: str) -> bool:
    """No name is looked up, since it could lead elsewhere the next time."""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
