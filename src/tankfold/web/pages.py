"""Serving the pages. Their files are under an address that changes with them, so a browser keeps them."""

import hashlib
import mimetypes
from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import HTMLResponse, Response
from fastapi.staticfiles import StaticFiles
from starlette.types import Scope

from tankfold.web import bundle

_STATIC = Path(__file__).parent / "static"
_STYLES = ("theme", "layout", "controls", "poker", "screenshot")  # a later one overrides, as do the pages
# Python asks Windows' registry, which may call a script plain text. A browser would not run that.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".woff2": "font/woff2"}


class _Lasting(StaticFiles):
    def __init__(self, joined: dict[str, bytes]) -> None:
        super().__init__(directory=_STATIC)
        self._joined = {Path(name): content for name, content in joined.items()}

    async def get_response(self, path: str, scope: Scope) -> Response:
        if content := self._joined.get(Path(path)):
            response = Response(content, media_type=_TYPES[Path(path).suffix])
        else:
            response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "private, max-age=31536000, immutable"
        return response


def add_pages(app: FastAPI) -> None:
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    files = sorted(path for path in _STATIC.rglob("*") if path.is_file())
    joined = {"app.js": _script(files), "css/app.css": _styles()}
    digest = hashlib.sha256(b"".join([*map(Path.read_bytes, files), *joined.values()]))
    base = f"/static/{digest.hexdigest()[:16]}"
    app.mount(base, _Lasting(joined))
    text = (_STATIC / "index.html").read_text("utf-8")
    page = text.replace(' href="', f' href="{base}/').replace(' src="', f' src="{base}/')

    @app.get("/", include_in_schema=False)
    async def index() -> HTMLResponse:
        return HTMLResponse(page)


def _script(files: list[Path]) -> bytes:
    scripts = [path for path in files if path.suffix == ".js"]
    modules = {path.relative_to(_STATIC).as_posix(): path.read_text("utf-8") for path in scripts}
    return bundle.script(modules, "main.js").encode()


def _styles() -> bytes:
    sheets = [*(_STATIC / "css" / f"{name}.css" for name in _STYLES), *sorted(_STATIC.glob("pages/*/*.css"))]
    return b"\n".join(map(Path.read_bytes, sheets))
