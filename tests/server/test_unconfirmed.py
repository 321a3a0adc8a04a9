"""A request that does not say that it is confirmed is first told what it costs."""


def test_the_host_is_warned_before_taking_a_seat_from_a_player_who_is_there(web):
    web.start("duel", "table=own", seated=False)
    web.join("gandalf")
    asked = web.post("/api/claim", {"seat": "gandalf"}, "table")
    assert asked.status_code == 428
    assert asked.json["error"].startswith("This takes Gandalf's seat from ")
    assert not web.view("table")["seats"]["gandalf"]["yours"]
    taken = web.ok("claim", {"seat": "gandalf", "confirmed": True}, "table")
    assert taken["seats"]["gandalf"]["yours"]
