"""The answers to plain requests: the page, its scripts, and the refusal of a wrong link."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tornado.web import Finish, RequestHandler

from pensionati.app import limits
from pensionati.app.assets import find_asset, page_assets, page_template
from pensionati.app.channel import PageMaker
from pensionati.app.ports import HOST
from pensionati.words import LANGUAGES, Text
from pensionati.words.text import in_every_language

if TYPE_CHECKING:
    from pensionati.app.server import AppServer

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src data: blob:; font-src data:; frame-src blob:; connect-src 'self' blob: ws://{host}; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


class GuardedHandler(RequestHandler):
    """Refuses every request that lacks a secret. By itself, it refuses them all."""

    @property
    def server(self) -> AppServer:
        return self.settings["server"]  # type: ignore[no-any-return]

    @property
    def secret(self) -> str:
        return self.path_args[0] or ""

    @property
    def lang(self) -> str:
        wanted = self.request.headers.get("Accept-Language", "").lower().split(",")
        known = (code for tag in wanted if (code := tag.strip()[:2]) in LANGUAGES)
        return self.server.lang or next(known, "en")

    def page(self) -> PageMaker | None:
        if not self.path_args:
            return None
        # A page of another site, whose name has been pointed at this machine, knows no secret.
        if not self.secret and self.request.host_name not in (HOST, "localhost"):
            return None
        return self.server.pages(self.secret)

    def set_default_headers(self) -> None:
        self.clear_header("Server")
        self.set_header("Cache-Control", "no-store")
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Content-Security-Policy", _POLICY.format(host=self.request.host))

    def prepare(self) -> None:
        if not self.page():
            self.refuse_request(403)

    def refuse_request(self, status: int) -> None:
        self.set_status(status)
        refusal = in_every_language(Text("serve.no_link"))
        raise Finish(page_template().render(lang=self.lang, refusal=refusal))


class PageHandler(GuardedHandler):
    def get(self, _: str | None) -> None:
        if not self.request.path.endswith("/"):  # The page's other addresses are relative.
            self.redirect(f"/{self.secret}/")
            return
        keys = ("learn.loading", "serve.gone", "serve.no_link", "serve.needs_scripts")
        notices = {key.partition(".")[2]: in_every_language(Text(key)) for key in keys}
        notices["too_big"] = in_every_language(limits.too_big())
        setup = {
            "notices": notices,
            "assets": page_assets(),
            "pulse": limits.PULSE,
            "retry": limits.RETRY,
            "longest": limits.MAX_MESSAGE,
        }
        self.write(page_template().render(lang=self.lang, setup=setup))

    head = get


class AssetHandler(GuardedHandler):
    def get(self, _: str | None, name: str) -> None:
        if not (asset := find_asset(name)):
            return self.refuse_request(404)
        self.set_header("Content-Type", asset.kind)
        self.set_header("Cache-Control", "private, max-age=31536000, immutable")
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            return self.write(asset.zipped)
        return self.write(asset.data)

    def compute_etag(self) -> None:
        """The name already stands for the contents."""
