"""The real application over a real table: by Flask's test client, and by waitress on loopback."""

import http.client
import json
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from unittest.mock import patch

from companion.appliance import network
from companion.appliance.box import make_box
from companion.appliance.flags import Flags
from companion.appliance.sparring import duel_the_computer
from companion.devices.virtual import VirtualPanels
from companion.engine.actors import Caller
from companion.games import blueprints
from companion.server.app import create_app, serving
from companion.server.site import Site
from companion.server.view_json import view_json
from companion.server.virtual import VirtualTable
from tests.support.browser import HOST
from tests.support.process import CODE
from tests.support.rig import URL

CONFIRMED = {"confirmed": True}


class Token(str):
    """A token that knows the name of its table's cookie, so that a browser can be given it."""

    cookie = ""


def sign_in(context, url, token):
    context.clear_cookies()
    if token:
        context.add_cookies([{"name": token.cookie, "value": token, "url": url}])


class Web:
    def __init__(self, rig):
        self.rig = rig
        self.site = Site(rig.opened.access, lambda: URL, lambda: rig.now)
        self.panels = VirtualPanels(["table", "pad-1"])
        flags = Flags("phones", None, (), rig.folder, "127.0.0.1", 0)
        box = make_box(rig.opened.backups, flags, rig.surroundings.power_off)
        shown = VirtualTable(self.panels, partial(duel_the_computer, rig.table))
        self.app = create_app(self.site, blueprints(), shown, box)
        self.client = self.app.test_client(use_cookies=False)
        self.tokens = {}

    def get(self, path, seat=None, **options):
        return self.client.get(path, **self._as(seat, options))

    def post(self, path, body, seat=None, **options):
        return self.client.post(path, json=body, **self._as(seat, options))

    def _as(self, seat, options):
        bearer = {"Authorization": f"Bearer {self.tokens[seat]}"} if seat else {}
        return (
            {"base_url": f"http://{HOST}"}
            | options
            | {"headers": bearer | options.get("headers", {})}
        )

    def ok(self, route, body, seat=None):
        response = self.post(f"/api/{route}", body, seat)
        assert response.status_code == 200, response.text
        return response.json

    def view(self, seat=None):
        return self.get("/api/state", seat).json

    def join(self, seat, beside=None):
        self.tokens[seat] = Token(self.ok("join", {"code": CODE, "seat": seat}, beside)["token"])
        self.tokens[seat].cookie = self.site.cookie

    def start(self, game, script="", rules=None, seated=True):
        if "table" not in self.tokens:
            self.join("table")
        seats = self.ok("games", {"game": game, "rules": rules}, "table")["seats"]
        for seat in seats if seated else ():
            if not seats[seat]["taken"]:
                self.join(seat)
        self.play(script)

    def question(self, seat):
        return next(each for each in self.view(seat)["questions"] if each["seat"] == seat)

    def play(self, script):
        """As in "table=own saruman=neither"."""
        for seat, answer in steps(script):
            self.ok(
                "answer",
                {"question": self.question(seat)["id"], "answer": answer} | CONFIRMED,
                seat,
            )

    def everything(self):
        """All that is shown to anybody, and all that is stored."""
        access, journal = self.site.access, self.rig.opened.journal
        callers = [Caller(), *filter(None, map(access.caller, self.tokens.values()))]
        views = [view_json(self.rig.table.view(caller)) for caller in callers]
        return views, journal.tokens(), journal.run("SELECT max(seq) FROM events")


class Served(Web):
    def __init__(self, rig):
        super().__init__(rig)
        self._stack = ExitStack()
        listener = self._stack.enter_context(network.listen("127.0.0.1", 0))
        self.port = listener.getsockname()[1]
        self.url = f"http://{HOST}:{self.port}"
        self._stack.enter_context(serving(self.app, self.site, listener))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._stack.close()

    def over_http(self, path, body, seat=None):
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=20)) as connection:
            connection.request("POST", path, json.dumps(body), self._as(seat, {})["headers"])
            response = connection.getresponse()
            return response.status, json.load(response)


@contextmanager
def failing_disk(rig):
    """SQLite itself refuses every write."""
    with rig.opened.journal.transaction() as database:
        database.execute("PRAGMA query_only = ON")
    yield
    database.execute("PRAGMA query_only = OFF")


def steps(script):
    for step in script.split():
        seat, _, answer = step.partition("=")
        yield seat, int(answer) if answer.isdigit() else answer


def event_data(chunk):
    assert chunk.startswith(b"data: ") and chunk.endswith(b"\n\n"), chunk
    return json.loads(chunk.removeprefix(b"data: "))


@contextmanager
def given_to_templates(module):
    """Collect what a module's routes would give their templates, which are slow to compile."""
    given = {}

    def render(template, **data):
        given.clear()
        given.update(data, template=template)
        return ""

    with patch.object(module, "render_template", render):
        yield given
