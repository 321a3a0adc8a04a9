"""Refusals, notices, faults, and what a phone asks the table to agree to."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from companion.engine.actors import Person
from companion.engine.past.labels import ActionName
from companion.panel.draw.screens import Banner, Reading
from companion.panel.memory import (
    FOREVER,
    Topic,
    complain,
)
from companion.panel.pages import alerts, backups
from companion.storage.backups import Backup
from companion.storage.restores import Restore
from companion.table.snapshot import Notice, Urgency
from companion.table.view import Seat
from tests.panel.staging import (
    ANN,
    BACK,
    BEN,
    MAIN,
    alone,
    asked,
    does,
    doing,
    labels,
    lines,
    main,
    order,
    pad,
    page_of,
    screen,
    shared,
    told,
    walked,
)

PASSING, REWIND, LASTING = Urgency
ASKED = {"waiting": (("a", "throw"),)}
BOTH_WAYS = {"undo": ActionName("this"), "redo": ActionName("that")}


def news(urgency=PASSING, text="News.", **more):
    return Notice(20, text, urgency, **more)


def seat(holder="pad", fault=""):
    return Seat("a", "Ann", "Ann", holder, False, fault, False)


def test_a_refusal_is_shown_for_eight_seconds_but_never_gives_way_to_a_question():
    assert alerts.complaint(pad()) is None
    refused = doing(pad(), complain("No."))
    assert told(refused, alerts.complaint) == [
        "Not done: Reading(Not done, [No.])",
        "BR OK > dismiss, dismiss",
        "Back > dismiss, dismiss",
        "for 8 s",
    ]
    assert page_of(refused, alerts.complaint, "OK") is None
    for fact in ASKED, {"set_up": asked("table")}:
        assert alerts.complaint(doing(pad(**fact), complain("No."))).topic.seconds == FOREVER
    assert alerts.complaint(doing(pad(waiting=(("b", "x"),)), complain("No."))).topic.seconds == 8


@pytest.mark.parametrize(("seconds", "has_ok"), [(4, False), (5, False), (5.01, True), (6, True)])
def test_what_needs_only_a_glance_loses_its_ok_before_a_question(seconds, has_ok):
    assert bool(alerts.complaint(doing(pad(**ASKED), complain("No.", seconds))).keys) is has_ok


def test_a_glance_with_another_key_waits_for_it():
    page = alerts.complaint(doing(pad(**ASKED), complain(lines(6), 2)))
    assert (labels(page), page.topic.seconds) == ("- | - | - | More", FOREVER)
    page = alerts.notice(shared(**ASKED, notice=news(), way_back=3))
    assert page.topic.seconds == FOREVER


def test_a_failure_to_save_is_not_told_twice():
    sight = doing(main(trouble="Full."), complain("Full."))
    assert alerts.fault(sight)
    assert alerts.fault(walked(sight, alerts.complaint, "OK")[0]) is None


@pytest.mark.parametrize(
    ("stage", "notice", "facts", "seconds"),
    [
        (pad, news(), {}, 2.5),
        (main, news(by=MAIN), {}, 2.5),
        (pad, news(LASTING), {}, 8),
        (main, news(LASTING), {}, FOREVER),
        (pad, news(REWIND, by=BEN), {}, 2.5),
        (main, news(REWIND, by=BEN), {}, 5),
        (main, news(REWIND, by=MAIN), {}, 5),
        (pad, news(REWIND, by=Person("pad", "ann")), {}, FOREVER),
        (main, news(REWIND, by=MAIN), {"waiting": (("table", "x"),)}, FOREVER),
    ],
)
def test_a_notice_stays_for_as_long_as_its_reader_needs(stage, notice, facts, seconds):
    assert alerts.notice(stage(notice=notice, **facts)).topic == Topic("notice", 20, seconds)


@pytest.mark.parametrize(
    ("stage", "notice", "is_shown"),
    [
        (pad, news(REWIND, by=BEN, seat="b"), False),
        (pad, news(LASTING, by=BEN, seat="b"), False),
        (pad, news(REWIND, by=Person("pad", "ann"), seat="a"), True),
        (main, news(REWIND, by=BEN, seat="b"), True),
        (alone, news(REWIND, by=BEN, seat="b"), False),
        (alone, news(LASTING, by=BEN, seat="b"), True),
        (pad, news(concerns=frozenset("a"), seat="b"), True),
        (pad, news(concerns=frozenset("b")), False),
        (pad, news(concerns=frozenset()), False),
        (pad, None, False),
    ],
)
def test_anothers_slip_is_no_news_to_a_player(stage, notice, is_shown):
    assert bool(alerts.notice(stage(notice=notice))) is is_shown


def test_a_notice_outlives_the_view_as_a_reminder_until_it_is_dismissed():
    assert screen(pad(reminder=news()), alerts.notice) == "Banner(News.)"
    assert (
        screen(pad(reminder=news(), notice=news(text="Newer.")), alerts.notice) == "Banner(Newer.)"
    )
    assert page_of(pad(reminder=news()), alerts.notice, BACK) is None


def test_only_the_host_can_go_on_undoing_from_a_notice():
    def keys(stage, urgency, **facts):
        return labels(alerts.notice(stage(notice=news(urgency), **facts)))

    assert keys(main, REWIND, **BOTH_WAYS) == "Redo (that) | - | Undo (this) | OK"
    assert keys(main, PASSING, way_back=3) == "- | - | Undo (this new game) | OK"
    assert keys(main, LASTING, **BOTH_WAYS, reworked=True) == "- | - | Undo (this) | OK"
    for bare in (
        keys(main, REWIND),
        keys(main, PASSING, **BOTH_WAYS),
        keys(pad, REWIND, way_back=3),
        keys(main, LASTING, **BOTH_WAYS),
        keys(main, LASTING, reworked=True),
        keys(pad, LASTING, **BOTH_WAYS, reworked=True),
        labels(alerts.notice(main(reminder=news(LASTING), **BOTH_WAYS, reworked=True))),
    ):
        assert bare == "- | - | - | OK"


def test_back_on_the_notice_of_ones_own_back_goes_further():
    def way_back(stage, **more):
        sight = stage(notice=news(REWIND, **more), back_mark="m")
        return does(sight, alerts.notice(sight).back)

    assert way_back(pad, seat="a", by=Person("pad", "ann")) == "> TakeBack(a, was=m)"
    assert way_back(pad, by=ANN) == way_back(main, seat="a", by=ANN) == "> dismiss"


def test_anothers_rewind_yields_only_on_a_panel_without_a_seat():
    assert alerts.notice(main(notice=news(REWIND, by=ANN))).yields
    for sight in (
        main(notice=news(REWIND, by=Person("panel", "main"))),
        main(notice=news(by=ANN)),
        alone(notice=news(REWIND, by=BEN)),
    ):
        assert not alerts.notice(sight).yields


def test_a_long_notice_is_leafed_through():
    def kind(urgency, count):
        return type(alerts.notice(pad(notice=news(urgency, lines(count)))).screen)

    assert [kind(PASSING, count) for count in (5, 6, 7, 8)] == [Banner, Banner, Reading, Reading]
    assert [kind(LASTING, count) for count in (3, 4, 5, 6)] == [Banner, Banner, Reading, Reading]


def test_a_notice_brings_only_its_own_orders():
    todo = [order(1, text="Old.", versions=(19,)), order(2, text="New.", versions=(20,))]
    for urgency in PASSING, LASTING:
        assert (
            screen(pad(notice=news(urgency), orders=todo), alerts.notice)
            == "Banner(News., band=[New.]@0)"
        )


def test_the_host_sees_each_fault_in_turn():
    faulty = {"seats": [seat(fault="Unplugged.")], "faults": ("Unplugged.", "Dark.")}
    assert alerts.fault(pad(**faulty)) is None
    assert told(main(**faulty), alerts.fault) == [
        (
            "offline: Banner(Ann's pad is offline, below=It rejoins by itself. Or say That's me"
            " on another.)"
        ),
        "BL Move seat > Free(a)",
        "BR Wait > dismiss",
        "Back > dismiss",
        "for inf s",
    ]
    assert told(main(**faulty), alerts.fault, "Wait") == [
        "Fault: Reading(Fault, [Dark.])",
        "BR OK > dismiss",
        "Back > dismiss",
        "for inf s",
    ]
    assert page_of(main(**faulty), alerts.fault, "Wait", "OK") is None


def test_a_sleeping_phone_matters_only_once_its_player_is_wanted():
    asleep = [seat("".join(["pho", "ne"]))]
    assert alerts.fault(main(seats=asleep)) is None
    assert alerts.fault(main(seats=asleep, **ASKED)).screen.text == "Ann's phone is offline"
    assert alerts.fault(main(seats=[seat("record")])).screen.text == "Ann's record is offline"


def test_a_fault_that_was_mended_is_shown_again_if_it_returns():
    sight = walked(main(faults=("A.", "B."), shown={"other": (1, 2)}), alerts.fault, "OK", "OK")[0]
    assert alerts.forget_mended(sight.memory, sight.view) == sight.memory
    assert set(alerts.forget_mended(sight.memory, main(faults=("B.", "C.")).view).shown) == {
        "other",
        "fault: B.",
    }
    assert set(alerts.forget_mended(sight.memory, main(faults=("C.",)).view).shown) == {"other"}


def test_only_the_host_agrees_to_a_restore_and_all_see_it_under_way():
    restore, place = Restore("r", "2 games"), backups.request_page
    assert place(main()) is place(pad(restore=restore)) is None
    assert told(main(restore=restore), place) == [
        "restore: Choice(Restore a backup?, prompt=It has 2 games. Ours are set aside.)",
        "TL No > Decline(r)",
        "BR Restore > Confirm(r)",
    ]
    assert (
        place(main(restore=replace(restore, was_set_aside=True))).screen.title
        == "Bring games back?"
    )
    assert told(pad(restore=replace(restore, confirmed=True)), place) == [
        "restoring: Banner(Restoring, below=This takes a moment.)"
    ]


def test_only_the_host_lets_out_a_backup_with_secrets():
    backup, place = Backup(Path("b.db"), (1, 2), taker="Ann"), backups.request_page
    assert place(pad(backup=backup)) is place(main(backup=replace(backup, line="Told."))) is None
    assert told(main(backup=backup), place) == [
        "backup: Choice(Give out a backup?, prompt=Ann gets the secrets of 2 games.)",
        "TL No > DropBackup(b)",
        "BR Allow > AllowBackup(b)",
    ]
