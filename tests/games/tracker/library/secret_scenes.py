"""The shipped trackers that have secrets, each at a moment worth looking at."""

NAMES = ("Ann", "Bartholomew", "Cy", "Dee", "Evangeline", "Flo", "Gus", "Hal", "Ida", "Jo")


def enter(web, who, **entry):
    return web.ok("enter", entry, who)


def roles(web, players=10):
    web.start("hidden-roles", seated=False)
    for at in range(players):
        web.join(f"p{at + 1}")
    web.play(f"table={players}")
    for at, name in enumerate(NAMES[:players]):
        web.ok("name", {"seat": f"p{at + 1}", "name": name}, "table")


def latecomers(web):
    web.start("hidden-roles", seated=False)
    web.join("p1")
    web.play("table=7")
    for seat in ("p2", "p3", "p5"):
        web.join(seat)


def unmasked(web):
    roles(web)
    web.ok("correct", {"path": "winner", "value": "evil"}, "table")
    enter(web, "table", show="all")


def purse(web, starts="p1=13 p2=1"):
    web.start("secret-purse", f"table=2 {starts}")


def auction(web):
    purse(web)
    web.ok("call", {"pick": "auction", "seats": ["p1", "p2"]}, "p1")


def command(web):
    web.start("command-cards", "p1=next")


def hand(web):
    command(web)
    web.ok("answer", {"question": web.question("p1")["id"], "answer": "1 pip A"}, "p1")
    web.ok("answer", {"question": web.question("p2")["id"], "answer": "4 pips"}, "p2")


def missions(web):
    web.start("quest", "p1=next")


def dials(web):
    web.start("dials", "p1=3 p1=K-turn p2=2 p2=Straight p2=1 p2=Reverse")


def bag(web):
    web.start("hunt-bag")
    enter(web, "p2", draw="hunt", seat="p2")
