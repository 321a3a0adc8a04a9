"""Who reads which language, and what stays the same in all."""

import json

import pytest
from markupsafe import Markup
from playwright.sync_api import expect

from companion.games.tracker import shipped
from companion.server import words
from companion.server.site import LANGUAGE_COOKIE
from companion.table.language import SetLanguage
from companion.text import languages, messages
from companion.text.messages import Reader, msg
from tests.server import scenes
from tests.server.support import CONFIRMED, event_data
from tests.support import language
from tests.support.language import MADE_UP
from tests.support.process import CODE

FOREIGN = {"Accept-Language": MADE_UP}


@pytest.fixture(autouse=True)
def made_up(monkeypatch):
    return language.install(monkeypatch)


def language_of(response):
    return response.text.partition('<html lang="')[2].partition('"')[0]


@pytest.mark.parametrize(
    ("accepted", "box", "wanted"),
    [
        ("xx-AT, en;q=0.5", "en", "xx"),
        ("en;q=0.5, XX", "en", "xx"),
        ("tlh, en-GB;q=0.2", "xx", "en"),
        ("xx;q=0", "en", "en"),
        ("tlh, *", "xx", "xx"),
        ("", "xx", "xx"),
        ("../;q=;,", "en", "en"),
    ],
)
def test_a_phone_gets_its_browsers_language_and_the_tv_the_boxs(web, accepted, box, wanted):
    web.rig.do(SetLanguage(box))
    headers = {"Accept-Language": accepted}
    page = web.get("/", headers=headers)
    assert language_of(page) == wanted and "Accept-Language" in page.vary
    assert ('id="words"' in page.text) == ("«" in page.text) == (wanted == MADE_UP)
    assert language_of(web.get("/table", headers=headers)) == box
    for path, code in (("/live", wanted), ("/live?page=table", box)):
        with web.get(path, headers=headers) as stream:
            frame = event_data(next(stream.response))
        assert frame["language"] == code and ("«" in frame["parts"]["glance"]) == (code == MADE_UP)


def test_a_choice_outweighs_the_browser_and_a_wrong_one_is_refused(web):
    cookie = web.post("/language", {"language": "EN"}).headers["Set-Cookie"].partition(";")[0]
    assert cookie == f"{LANGUAGE_COOKIE}=en"
    assert language_of(web.get("/", headers=FOREIGN | {"Cookie": cookie})) == "en"
    assert web.post("/language", {"language": "tlh"}).status_code == 400


def test_only_the_host_sets_the_boxs_language_and_it_is_kept(web):
    web.start("duel")
    assert web.post("/box/language", {"language": MADE_UP}, "gandalf").status_code == 403
    assert web.post("/box/language", {"language": MADE_UP}, "table").status_code == 200
    web.rig.restart()
    assert web.rig.table.view().box_language == MADE_UP
    assert web.rig.table.view().language == ""  # as the terminal reads it


def test_the_main_panel_sets_the_boxs_language_and_a_pad_its_own(rig):
    main, pad, other = rig.panel("table"), rig.panel("one"), rig.panel("two")

    def read_by():
        return [rig.table.view(hand.caller).language for hand in (main, pad, other)]

    def choose(hand, *menus):
        hand.menu(*menus)
        hand.find("Language")
        if "Xx" not in hand.labels:
            hand.press("More")
        hand.push(hand.labels["Xx"], rig.wait(1.1) or True)
        rig.wait(0.1)

    choose(pad)
    assert read_by() == ["", MADE_UP, ""]
    choose(main, "Machine")
    assert read_by() == [MADE_UP] * 3
    rig.do(SetLanguage("en"))
    rig.restart()
    assert read_by() == ["", MADE_UP, ""]


@pytest.mark.parametrize("game", ["duel", *shipped.IDS])
def test_what_programs_read_is_the_same_in_every_language(web, game):
    web.start(game)
    for _ in range(2):
        for seat in web.tokens:
            for asked in web.view(seat)["questions"][:1]:
                body = {"question": asked["id"], "answer": asked["options"][0]}
                web.ok("answer", body | CONFIRMED, seat)
    paths = "/api/state", "/api/games/1/record", "/history/plays.csv"
    english, foreign = (
        [web.get(path, "table", headers=each) for path in paths] for each in ({}, FOREIGN)
    )
    assert english[0].json["state"] == foreign[0].json["state"]
    assert english[1].data == foreign[1].data
    assert english[2].text.splitlines()[0] == foreign[2].text.splitlines()[0]
    assert english[0].json["log"] != foreign[0].json["log"] or not english[0].json["log"]


def test_an_edited_tracker_is_shown_as_it_was_written(web):
    web.start("dungeon", seated=False)
    title = web.rig.table.view().title
    assert f"«{title}»" in web.get("/live?once", headers=FOREIGN).json["parts"]["glance"]
    web.start("dungeon", rules={"rounds": 7}, seated=False)
    glance = web.get("/live?once", headers=FOREIGN).json["parts"]["glance"]
    assert title in glance and f"«{title}»" not in glance


def test_a_value_stays_text_and_a_translation_cannot_end_an_attribute(web):
    page = web.app.jinja_env.from_string("""{{ _('<b>{a}</b> "{b}"', a=a, b=b) }}""")
    assert page.render(a="<i>{b}", b=Markup("<br>")) == "<b>&lt;i&gt;{b}</b> &#34;<br>&#34;"


def test_a_language_that_nobody_reads_is_never_loaded(web, made_up):
    scenes.evening(web)
    for path in ("/", "/table", "/box", "/history"):
        assert "Xx" in web.get(path, "table").text or path == "/table"
    assert not made_up.asked


def test_two_phones_play_one_duel_each_in_its_own_language(served, phones):
    first, second = "de", "fr"
    served.start("duel", rules={"wounds": 3}, seated=False)
    served.play("table=own")
    seats = {}
    for seat, code in (("gandalf", first), ("saruman", second)):
        phone = seats[seat] = phones.open(served.url, locale=code)
        say = Reader(language=languages.for_a_reader(code)).say
        phone.shows(say(msg("Take a seat")))
        phone.page.locator("input.code").fill(CODE)
        assert phone.tap(phone.page.locator(f"#join-{seat}")).ok
    while not served.rig.state.winner:
        seat, ask = served.rig.waiting[0]
        answer = {"attack": "0/3", "defence": "no-crush" if seat == "gandalf" else "no-push"}
        seats[seat].play(f"{seat}={answer.get(ask, 'neither')}")
    story = served.rig.table.view().lines
    for seat, code in (("gandalf", first), ("saruman", second)):
        told = Reader(language=languages.for_a_reader(code)).read(story[::-1])
        expect(seats[seat].page.locator("#story li")).to_have_text(list(told))
    page = seats["gandalf"].page
    sending = messages.translations(first).gettext("Sending {what}…")
    assert json.loads(page.locator("#words").text_content())["Sending {what}…"] == sending
    assert sending.format(what="") == page.locator("#sending").text_content()
    page.locator("#language summary").tap()
    seats["gandalf"].tap("English")
    expect(page.locator("#story li")).to_have_text(list(story[::-1]))
    assert words.language.get() == ""


def test_dice_and_colons_are_written_as_the_language_writes_them(web):
    web.start("duel")
    web.ok("roll", {"what": "2d6+1"}, "gandalf")
    german = web.get("/", "gandalf", headers={"Accept-Language": "de"}).text
    assert "2W6+1" in german and "2d6+1" not in german
    french = web.get("/box", "table", headers={"Accept-Language": "fr"}).text
    assert "Langue\N{NO-BREAK SPACE}: Français" in french


def test_the_usual_defences_are_translated_on_the_form_and_come_back_unchanged(web):
    web.start("duel")
    german = {"Accept-Language": "de"}
    assert 'value="Kein Stoß"' in web.get("/new/duel", "table", headers=german).text
    form = {"game": "duel", "rules": {"defences.0.id": "Kein Stoß", "defences.2.id": "Schild"}}
    assert web.post("/new", form | CONFIRMED, "table", headers=german).status_code == 200
    defences = web.rig.table.view().rules.defences
    assert [each.id for each in defences] == ["no-push", "no-crush", "schild"]
