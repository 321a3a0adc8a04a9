"""The pages. Jinja is their one renderer: a live page is sent its own HTML afresh."""

import msgspec
from flask import Blueprint, Response, current_app, render_template

from companion.server.site import Site


def blueprint(site: Site) -> Blueprint:
    pages = Blueprint("pages", __name__)

    @pages.get("/")
    def status() -> str:
        return render_template("status.html", view=site.table.view())

    @pages.get("/live")
    def live() -> Response:
        template = current_app.jinja_env.get_template("live.html")
        return site.streams.follow(
            lambda: msgspec.json.encode(template.render(view=site.table.view()))
        )

    return pages
