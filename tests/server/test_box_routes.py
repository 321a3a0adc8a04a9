"""The Box page's routes, over a machine that only notes what it is asked."""

from unittest.mock import Mock

import pytest

from companion.errors import MalformedError, MissingError
from companion.server import box
from companion.server.app import create_app
from tests.server.support import CONFIRMED, given_to_templates

ASIDE = {"name": "old"}


@pytest.fixture
def backups():
    return Mock(most_sent=lambda: 10, folder="data")


def serve(web, backups, power_off=None):
    web.join("table")
    machine = box.Machine(backups, lambda: "1.0", list, power_off)
    web.client = create_app(web.site, [], None, machine).test_client(use_cookies=False)


def post(web, path, body):
    reply = web.post(f"/box/{path}", body, "table")
    return reply.status_code, reply.json.get("error")


def test_the_box_is_powered_off_only_once_that_is_confirmed_and_a_failure_is_told(web, backups):
    serve(web, backups)
    assert post(web, "power-off", CONFIRMED) == (
        404,
        "Only an installed Pi is powered off from here.",
    )
    power_off = Mock(side_effect=[None, "It would not."])
    serve(web, backups, power_off)
    assert post(web, "power-off", {}) == (428, "This powers the box off. The game is saved.")
    assert not power_off.called
    assert post(web, "power-off", CONFIRMED) == (200, None)
    assert post(web, "power-off", CONFIRMED) == (400, "It would not.")


def test_a_backup_is_looked_at_only_if_there_is_room_for_it(web, backups):
    backups.offer.side_effect = MalformedError("That is no backup.")
    serve(web, backups)
    for room, size, status in ((10, 9, 400), (10, 10, 400), (10, 11, 413), (0, 0, 400)):
        backups.most_sent = lambda room=room: room
        reply = web.client.post("/box/restore", data=b"x" * size, **web._as("table", {}))
        assert reply.status_code == status


def test_what_was_set_aside_is_deleted_only_once_it_has_been_named_and_confirmed(web, backups):
    serve(web, backups)
    for backups.aside.return_value.holds, asked in (
        ("3 games", (428, "This deletes what was set aside, for good: 3 games.")),
        ("", (428, "This deletes what was set aside, for good: a file that cannot be read.")),
    ):
        assert post(web, "aside/delete", ASIDE) == asked
    assert not backups.delete_aside.called
    backups.delete_aside.side_effect = [None, MissingError("It has gone.")]
    assert [post(web, "aside/delete", ASIDE | CONFIRMED) for _ in range(2)] == [(200, None)] * 2
    backups.delete_aside.assert_called_with("old")


def test_the_host_can_make_room_and_the_page_says_how_much_may_be_sent(web, backups):
    serve(web, backups)
    assert (post(web, "make-room", {}), backups.make_room.call_count) == ((200, None), 1)
    with given_to_templates(box) as given:
        web.get("/box")
    assert (given["most_sent"], given["can_power_off"], given["version"]) == (10, False, "1.0")
