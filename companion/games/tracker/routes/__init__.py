"""A tracker's routes and pages."""

from flask import Blueprint

from companion.games.tracker.commands import Add, Call, Muster, Remove, SaveTracker
from companion.games.tracker.documents import files
from companion.games.tracker.documents.armies import columns
from companion.games.tracker.routes import armies, board, fanning, library, unmasking, why
from companion.server import guards
from companion.server.requests import add_command
from companion.server.site import Site
from companion.table.controls import Command

COMMANDS: dict[str, type[Command]] = {
    "/api/add": Add,
    "/api/call": Call,
    "/trackers/save": SaveTracker,
    "/trackers/remove": Remove,
    "/army/save": Muster,
}
LARGE_BODIES = {
    "/trackers/preview": files.MAX_BYTES,
    "/trackers/example": files.MAX_BYTES,
    "/trackers/save": 2 * files.MAX_BYTES,  # in JSON, a quote or a line's end is two bytes
    "/army/save": 2 * files.MAX_BYTES,
}


def blueprint(site: Site) -> Blueprint:
    """Return every route of the trackers, with what their templates need."""
    routes = Blueprint("tracker", __name__)
    for path, command in COMMANDS.items():
        add_command(routes, site, path, command)
    library.add_pages(routes, site)
    armies.add_form(routes, site)
    why.add_route(routes, site)
    routes.add_app_template_global(board.Board, "tracker_board")
    routes.add_app_template_global(columns, "takes_armies")
    routes.add_app_template_global(fanning.fanned)
    routes.add_app_template_global(unmasking.has_cards)
    routes.add_app_template_global(unmasking.has_hands)
    routes.add_app_template_global(unmasking.unmasked)
    routes.add_app_template_global(unmasking.worded)
    routes.record(lambda state: state.app.config[guards.LIMITS].update(LARGE_BODIES))
    return routes
