"""Who may connect to the server, and how much each may take of it."""

import ipaddress
import socket
from dataclasses import dataclass

from tankfold.base.errors import InputError, quote
from tankfold.bots.planning import check_budget
from tankfold.net.lines import LOOPBACK, check_seconds
from tankfold.net.serve.messages import TOKEN_VARIABLE

TOKEN_LENGTHS = range(16, 257)
MOST_CLIENTS = 10_000


@dataclass(frozen=True, slots=True, kw_only=True)
class Limits:
    clients: int = 200
    idle_seconds: float = 600.0  # for a client to send a whole frame, or to read a reply
    hello_seconds: float = 10.0
    budget: float = 10.0  # the most seconds that the solver plans for
    grace_seconds: float = 60.0  # beyond those, for the queue
    threads: int = 1  # questions that each advisor works on at once

    def __post_init__(self) -> None:
        if not 1 <= self.clients <= MOST_CLIENTS:
            raise InputError(f"a server has 1 to {MOST_CLIENTS:,} clients, not {self.clients:,}")
        check_seconds(self.idle_seconds)
        check_budget(self.budget)

    @property
    def answer_seconds(self) -> float:
        return self.budget + self.grace_seconds


def check_access(host: str, token: str) -> None:
    if token and len(token) not in TOKEN_LENGTHS:
        raise InputError(
            f"a token has {TOKEN_LENGTHS[0]} to {TOKEN_LENGTHS[-1]} characters, not {len(token):,}"
        )
    if not token and not _is_loopback(host):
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


def _is_loopback(host: str) -> bool:
    """No name is looked up, since it could lead elsewhere the next time."""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
