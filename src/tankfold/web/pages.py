"""Serving the pages. Their files are under an address that changes with them, so a browser keeps them."""

import hashlib
import mimetypes
from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import HTMLResponse, Response
from fastapi.staticfiles import StaticFiles
from starlette.types import Scope

_STATIC = Path(__file__).parent / "static"
# Python asks Windows' registry, which may call a script plain text. A browser would not run that.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".woff2": "font/woff2"}


class _Lasting(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "private, max-age=31536000, immutable"
        return response


def add_pages(app: FastAPI) -> None:
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    files = sorted(path for path in _STATIC.rglob("*") if path.is_file())
    base = f"/static/{hashlib.sha256(b''.join(map(Path.read_bytes, files))).hexdigest()[:16]}"
    app.mount(base, _Lasting(directory=_STATIC))
    # Named here, the shared modules load at once, and not each after the one that imports it.
    shared = [path for path in files if path.suffix == ".js" and path.parent.name in ("vendor", "lib")]
    links = "".join(f'<link rel="modulepreload" href="{path.parent.name}/{path.name}" />' for path in shared)
    text = (_STATIC / "index.html").read_text("utf-8").replace("</head>", f"{links}</head>")
    page = text.replace(' href="', f' href="{base}/').replace(' src="', f' src="{base}/')

    @app.get("/", include_in_schema=False)
    async def index() -> HTMLResponse:
        return HTMLResponse(page)
