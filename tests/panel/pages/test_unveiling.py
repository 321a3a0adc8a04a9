"""Looking at a deal, and Show all."""

from companion.panel.draw.screens import Banner
from companion.panel.memory import (
    FOREVER,
    Permit,
    Topic,
)
from companion.panel.pages.unveiling import all_shown, deal_page, offer_page
from tests.panel.staging import (
    BR,
    TL,
    TR,
    does,
    lasting,
    lines,
    main,
    pad,
    page_of,
    screen,
    shared,
    told,
    walked,
)

DEALT = {"yet_to_look": {"b": 2, "a": 1}, "secrets": [lasting()]}
OVER = {"waiting": (("table", "winner"),), "has_more_to_show": True, "keeps_secrets": True}


def test_i_have_looked_comes_only_after_a_look():
    assert told(pad(**DEALT), deal_page) == [
        "look: Choice(Ann, prompt=Hold Peek to see your deal.)",
        "TL Peek (hold) > peeking a, dismiss",
        "needs",
    ]
    sight, page = walked(pad(**DEALT), deal_page, TL)
    assert does(sight, page.keys[TR]) == "I have looked > SayLooked(a)"
    assert sight.memory.shown == {("deal", "a"): (1, -FOREVER)}
    again = pad(**DEALT | {"yet_to_look": {"a": 3}}, shown=sight.memory.shown)
    assert TR not in deal_page(again).keys


def test_a_deal_on_a_shared_panel_is_behind_the_gate():
    assert deal_page(shared(**DEALT)).asks == Permit("a", ("deal", "a", 1), 7)


def test_nobody_is_asked_to_look_at_anothers_deal_or_at_nothing():
    assert deal_page(pad(yet_to_look={"b": 1}, secrets=[lasting(seat="b")])) is None
    assert deal_page(pad(yet_to_look={"a": 1})) is None
    assert deal_page(main()) is None


def test_the_host_sees_who_has_yet_to_look_and_may_go_on():
    assert told(main(**DEALT), deal_page) == [
        "dealt: Banner(Ben, Ann, above=Yet to look at the deal:)",
        "BR Go on > dismiss, dismiss",
        "Back > TakeBack(table, was='')",
    ]
    assert page_of(main(**DEALT), deal_page, BR) is None
    assert deal_page(main(**DEALT, shown={("deal", "a"): (1, -FOREVER)})).name == "dealt"
    for count, words in (2, lines(2)), (3, "1 player"):
        assert deal_page(main(yet_to_look={"a": 1}, names={"a": lines(count)})).screen.text == words


def test_show_all_is_offered_before_the_winner_is_named():
    assert told(main(**OVER), offer_page) == [
        "offer to show: Choice(The game is over, prompt=Gather round to see every secret.)",
        "TL Show all > Enter({'show': 'all'}, version=20)",
        "TR Not yet > dismiss",
        "BL Undo > Undo(version=20)",
        "Back > dismiss",
        "final",
    ]
    assert (
        screen(main(**OVER, face={"notes": ("Guess first.", "Then show.")}), offer_page)
        == "Choice(The game is over, prompt=Guess first.)"
    )
    assert page_of(main(**OVER), offer_page, TR) is None
    assert offer_page(pad(**OVER)) is None
    for fact in {"waiting": ()}, {"has_more_to_show": False}, {"keeps_secrets": False}:
        assert offer_page(main(**OVER | fact)) is None


def after(seconds, opened=("Ann spied.", "Ben did not.")):
    since = Topic("all shown", (7, opened)), 100
    return pad(opened=opened, now=100 + seconds, turning=since)


def test_show_all_counts_down_and_then_tells_a_line_every_three_seconds():
    assert all_shown(pad()) is None
    assert told(after(0), all_shown) == [
        "telling: Figure(Show all, 3)",
        "BR List > dismiss",
        "Back > dismiss",
        "wakes, until 101",
    ]
    moments = 0.99, 0.9999999, 2, 2.99, 3, 5.99, 6, 8.99
    assert [(screen(after(at), all_shown), all_shown(after(at)).until) for at in moments] == [
        ("Figure(Show all, 3)", 101),
        ("Figure(Show all, 2)", 102),
        ("Figure(Show all, 1)", 103),
        ("Figure(Show all, 1)", 103),
        ("Banner(Ann spied., footer=[1/2])", 104),
        ("Banner(Ann spied., footer=[1/2])", 106),
        ("Banner(Ben did not., footer=[2/2])", 107),
        ("Banner(Ben did not., footer=[2/2])", 109),
    ]
    assert told(after(9), all_shown) == [
        "All is shown: Reading(All is shown, [Ann spied.; Ben did not.])",
        "BR OK > dismiss",
        "Back > dismiss",
        "for inf s",
    ]
    assert all_shown(after(30)).name == "All is shown"
    assert all_shown(after(1)).turning == Topic("all shown", (7, ("Ann spied.", "Ben did not.")))


def test_the_telling_can_be_skipped_and_the_list_closed():
    assert page_of(after(0), all_shown, "List").name == "All is shown"
    assert page_of(after(0), all_shown, "List", "OK") is None


def test_a_line_that_overflows_the_screen_is_cut():
    assert all_shown(after(3, (lines(5),))).screen == Banner(lines(5), footer=("1/1",))
    assert screen(after(3, (lines(6),)), all_shown) == (
        "Reading(Show all, [aaaaaaaaaaaaaaaaaaaa; bbbbbbbbbbbbbbbbbbbb; "
        "cccccccccccccccccccc; dddddddddddddddddddd; eeeeeeeeeeeeeeeeeeee gggg.], "
        "corner=1/1)"
    )
