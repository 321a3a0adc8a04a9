"""What the API and the live pages reply, in full."""

import gzip
import json

import pytest
from jinja2 import DictLoader, Environment

from companion.server import box, history
from companion.server.pages import PAGES, Feed, Parts, Rendering, qr_code
from companion.storage import index
from tests.server.support import CONFIRMED, given_to_templates
from tests.support.process import CODE
from tests.support.scripts import OWN_BOARD


def test_a_token_and_a_language_are_kept_for_a_year_out_of_reach_of_scripts(web):
    joined = web.post("/api/join", {"code": CODE, "seat": "table"})
    chosen = web.post("/language", {"language": "de"})
    for reply, same_site in ((joined, "Strict"), (chosen, "Lax")):
        attributes = reply.headers["Set-Cookie"].split("; ")[2:]
        assert attributes == ["Max-Age=31536000", "HttpOnly", "Path=/", f"SameSite={same_site}"]


def test_a_token_counts_only_as_a_bearers(web):
    web.join("table")
    for scheme, status in (("bEARER ", 200), ("Basic", 401), ("Token", 401)):
        headers = {"Authorization": f"{scheme} {web.tokens['table']}"}
        assert web.get("/api/clock", headers=headers).status_code == status
    assert web.get("/api/people").json == {"people": []}


def test_a_taken_seat_is_refused_to_one_who_joins_and_asked_for_by_one_who_claims(web):
    web.start("duel")
    body = {"code": CODE, "seat": "gandalf"}
    replies = [web.post(path, body) for path in ("/api/join", "/api/claim")]
    assert [(reply.status_code, reply.json.get("error")) for reply in replies] == [
        (409, "Gandalf's seat is taken; the host can free it."),
        (200, None),
    ]


def test_the_most_wanted_language_wins_and_a_refused_one_never_does(web):
    for accepted, language in (("de;q=0.2, fr;q=0.9", "fr"), ("de;q=0, xx", "")):
        with web.app.test_request_context(headers={"Accept-Language": accepted}):
            assert web.site.language() == (language or web.site.public.caller.language)


def test_a_refusal_is_a_page_only_for_a_browser_outside_the_api(web):
    html = {"Accept": "text/html"}
    assert web.get("/nothing", headers=html).mimetype == "text/html"
    assert web.get("/api/nothing", headers=html).mimetype == "application/json"
    wrong = web.get("/api/join")
    assert (wrong.status_code, wrong.headers.getlist("Content-Type")) == (405, ["application/json"])
    assert "POST" in wrong.headers["Allow"]


def test_a_failure_of_ours_is_explained_without_its_cause(web):
    web.app.get("/broken")(lambda: 1 / 0)
    reply = web.get("/broken")
    assert (reply.status_code, reply.json) == (
        500,
        {"error": "The companion failed to do that; its log has the cause."},
    )


def test_a_view_lists_the_chores_and_only_the_callers_own_secrets(web):
    web.start("duel", f"{OWN_BOARD} gandalf=3/0 saruman=0/3 gandalf=both saruman=both")
    view = web.view("gandalf")
    assert view["chores"] == [{"id": 2, "seat": "gandalf", "text": "Push Saruman 2 hexes."}]
    assert view["seats"] == {
        "gandalf": {"taken": True, "yours": True},
        "saruman": {"taken": True, "yours": False},
    }
    assert (list(view["private"]), "scene" in view["state"]) == (["gandalf"], False)


def test_a_chore_about_a_real_piece_says_from_where_to_where(web):
    counters = {"doom": {"each": "table", "real": True, "start": 2}}
    actions = {"wait": {"each": "table", "add": {"doom": 1}}}
    web.start(
        "tracker", rules={"title": "T", "players": 1, "counters": counters, "actions": actions}
    )
    for _ in range(2):
        view = web.ok("enter", {"do": "wait", "for": "table"}, "table")
    assert view["chores"] == [
        {
            "id": 2,
            "seat": "table",
            "text": "Move Doom from 2 to 4.",
            "path": "table.doom",
            "from": 2,
            "to": 4,
        }
    ]


def frame(version=1, rights="", language="en", **parts):
    return Rendering(version, "7", language, {"glance": "a", "pad": "mine"} | parts, rights)


def test_a_pages_digest_tells_nothing_of_its_personal_parts():
    assert frame().digest == frame(pad="another secret").digest and len(frame().digest) == 16
    others = frame(), frame(2), frame(rights="host"), frame(language="de"), frame(glance="b")
    assert len({each.digest for each in others}) == 5


def test_a_feed_sends_only_what_the_page_lacks():
    def news(feed, now):
        return json.loads(feed.latest(now))["parts"]

    for other in (None, "0", "z"):
        assert news(Feed(other), frame()) == {"glance": "a", "pad": "mine"}
    feed = Feed(frame(5).digest)
    assert json.loads(feed.latest(frame(5))) == {
        "version": 5,
        "game": "7",
        "language": "en",
        "parts": {},
    }
    assert news(feed, frame(5, pad="a")) == news(feed, frame(5, pad="".join("a"))) == {"pad": "a"}
    assert news(feed, frame(4, pad="z", glance="a".upper().lower())) == {"pad": "z"}


def test_only_personal_parts_get_the_callers_view_and_only_some_the_code(web):
    web.start("duel")
    shown = "{{ view.own_seats | join }}|{{ 'code' if code }}"
    names = {name for page in PAGES.values() for name in page}
    jinja = Environment(loader=DictLoader({f"parts/{name}.html": shown for name in names}))
    parts, gandalf = Parts(web.site, jinja), web.site.access.controls(web.tokens["gandalf"])
    for same_machine, told in (
        (
            True,
            {
                "pad": "gandalf|code",
                "signal": "gandalf|code",
                "invite": "|code",
                "fix": "gandalf|code",
                "new": "gandalf|code",
            },
        ),
        (False, {"pad": "gandalf|", "signal": "gandalf|", "fix": "gandalf|", "new": "gandalf|"}),
    ):
        seen = {}
        for page in PAGES:
            seen |= parts.frame(page, gandalf, same_machine).parts
        assert {name: str(text) for name, text in seen.items() if text != "|"} == told
    assert parts.frame("play", gandalf, False) is parts.frame("play", gandalf, False)
    assert parts.frame("play", gandalf, False)[1:3] == ("1", "en")


def test_a_part_is_rendered_once_a_change_but_the_list_of_games_each_time(web):
    sources = {f"parts/{name}.html": f"{{{{ note('{name}') }}}}" for name in PAGES["new"]}
    jinja, rendered = Environment(loader=DictLoader(sources)), []
    jinja.globals["note"] = rendered.append
    parts = Parts(web.site, jinja)
    for _ in range(2):
        assert parts.frame("new", web.site.public, False).game == ""
    assert rendered == ["alerts", "new", "new"]


def test_a_qr_code_takes_the_size_of_its_place():
    tag = qr_code("http://table.test/").partition(">")[0]
    assert "viewBox" in tag and "width" not in tag


def test_history_offers_older_games_only_when_some_were_played(web, monkeypatch):
    def listed(before):
        web.get(f"/history?before={before}")
        return [game.id for game in given["listed"]], given["older"]

    for module in (history, index):
        monkeypatch.setattr(module, "PAGE", 3)
    for script in ("", *[f"{OWN_BOARD} gandalf=3/0 saruman=0/3"] * 4, ""):
        web.rig.start("duel", script)
    with given_to_templates(history) as given:
        assert listed(9) == ([5, 4, 3], 3)
        assert listed(5) == ([4, 3, 2], None)
        assert listed(3) == ([2], None)
        assert listed(2) == ([], None)
        assert (given["is_host"], given["has_joined"]) == (False, False)


def test_people_who_have_not_played_yet_are_listed_too(web):
    web.join("table")
    web.ok("people/add", {"name": "Ann"}, "table")
    with given_to_templates(history) as given:
        web.get("/history/people")
    assert {name: career.played for name, career in given["careers"].items()} == {"Ann": 0}


@pytest.mark.parametrize(("query", "examined"), [("", 0), ("?examine=x", 0), ("?examine=2", 2)])
def test_the_doctor_examines_the_box_only_when_a_host_asks(web, query, examined):
    findings = box.Machine(web.rig.opened.backups, lambda: "1.0", lambda: ["All is well."])
    web.app.register_blueprint(box.blueprint(web.site, findings), name="own", url_prefix="/own")
    web.join("table")
    with given_to_templates(box) as given:
        for seat in ("table", None):
            web.get(f"/own{query}", seat)
            assert given["examined"] == examined
            assert list(given["findings"]) == (["All is well."] if seat and examined else [])


def test_a_backup_that_waits_is_given_only_to_the_host_who_asked_for_it(web):
    web.start("duel", f"{OWN_BOARD} gandalf=3/0")
    asking = web.get("/box/backup", "table")
    assert (asking.status_code, asking.location) == (428, f"/box/backup/{asking.json['id']}")
    followed = web.get("/box/backup", "table", headers={"Accept": "text/html"})
    assert (followed.status_code, followed.location) == (303, "/box")
    waiting = web.rig.table.view().backup.id
    web.post("/box/backup/allow", {"id": waiting} | CONFIRMED, "table", base_url="http://localhost")
    for wrong in ("-", "~"):
        assert web.get(f"/box/backup/{wrong}", "table").status_code == 404
    web.tokens["asker"] = web.tokens["table"]
    web.join("table")
    assert web.get(f"/box/backup/{waiting}", "table").status_code == 404
    allowed = web.get(f"/box/backup/{waiting}", "asker")
    assert (allowed.status_code, gzip.decompress(allowed.data)[:6]) == (200, b"SQLite")


def test_any_request_with_a_live_cookie_keeps_its_phone_present_for_twenty_seconds(web, rig):
    def offline_after(seconds):
        rig.now += seconds
        web.site.presence.sweep()
        return [seat.offline for seat in rig.table.view().seats]

    web.start("duel")
    assert offline_after(10) == [False, False]
    for token, seats in ((web.tokens["gandalf"], ["gandalf"]), ("ended", [])):
        view = web.get("/api/state", headers={"Cookie": f"{web.site.cookie}={token}"}).json
        assert list(view["private"]) == seats
    assert offline_after(20) == [False, True]
    assert offline_after(0.5) == [True, True]


def test_streams_are_woken_only_for_a_change_that_no_request_has_sent_them(web, monkeypatch):
    web.join("table")
    calls = []
    for name in ("wake", "send"):
        monkeypatch.setattr(web.site.streams, name, lambda name=name: calls.append(name))
    web.ok("games", {"game": "duel"}, "table")
    assert calls == ["send"]
    web.rig.play("table=own")
    assert calls == ["send", "wake"]


def test_the_tv_is_given_only_the_public_view_whoever_opens_it(web, monkeypatch):
    asked = []

    def note(_, page, controls, same_machine):
        asked.append((page, *controls.view.own_seats))
        return frame()

    monkeypatch.setattr(Parts, "frame", note)
    web.start("duel")
    for page in ("play", "fix", "new", "table"):
        assert web.get(f"/live?once&page={page}", "gandalf").json["version"] == 1
        with web.get(f"/live?page={page}", "gandalf") as stream:
            assert stream.mimetype == "text/event-stream" and next(stream.response)
    own = [(page, "gandalf") for page in ("play", "fix", "new")]
    assert list(dict.fromkeys(asked)) == [*own, ("table",)]


def test_a_message_in_the_state_is_plain_english_for_every_reader(web):
    web.start("skirmish", seated=False)
    english = web.get("/api/state").json["state"]
    assert english["title"] == "Skirmish"
    assert web.get("/api/state", headers={"Accept-Language": "de"}).json["state"] == english
