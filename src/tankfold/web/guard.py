"""Who may use the app. Another web page may not, nor another computer without the token."""

import hmac
import re

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tankfold.net.listening import is_loopback
from tankfold.web.errors import refusal

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::[0-9]{1,5})?")
_COOKIE = "tankfold"
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob: data:; object-src 'none'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",  # a page that opens the app cannot then change its address
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    def __init__(self, app: ASGIApp, token: str) -> None:
        self._app, self._token = app, token
        # A cookie cannot hold every character that a token can.
        self._pass = hmac.new(_bytes(token), b"cookie", "sha256").hexdigest()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("Cache-Control", "no-store")
            await send(message)

        request = Request(scope)
        answer = self._from_elsewhere(request) or self._without_token(request) or self._app
        await answer(scope, receive, send_with_headers)

    def _from_elsewhere(self, request: Request) -> Response | None:
        host = request.headers.get("host", "").lower()
        found = _HOST.fullmatch(host)
        # Any other name could be a stranger's, pointed at this computer.
        if not found or not (self._token or is_loopback(found[1] or found[2])):
            return refusal(403, "the Host header must name this computer, like 127.0.0.1")
        origin = request.headers.get("origin", f"http://{host}").lower()
        is_link = request.method == "GET" and request.scope["path"] == "/"
        site = request.headers.get("sec-fetch-site", "none")
        if origin not in (f"http://{host}", f"https://{host}") or not (
            is_link or site in ("none", "same-origin")
        ):
            return refusal(403, "other web pages may not use Tankfold")
        return None

    def _without_token(self, request: Request) -> Response | None:
        if not self._token:
            return None
        if request.scope["path"] == "/" and _same(request.query_params.get("token", ""), self._token):
            onward = RedirectResponse("/", 303)
            onward.set_cookie(_COOKIE, self._pass, httponly=True, samesite="lax")
            return onward
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        if _same(bearer, self._token) or _same(request.cookies.get(_COOKIE, ""), self._pass):
            return None
        answer = refusal(401, "this needs the token: open /?token=..., or send Authorization: Bearer ...")
        answer.headers["WWW-Authenticate"] = "Bearer"
        return answer


def _same(given: str, secret: str) -> bool:
    return hmac.compare_digest(_bytes(given), _bytes(secret))


def _bytes(text: str) -> bytes:
    return text.encode(errors="replace")
