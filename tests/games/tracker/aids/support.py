"""Parts of trackers' files, and their aids as text."""

from companion.games.tracker.aids.aid import aid
from companion.games.tracker.documents.files import read_tracker

COUNTERS = """
counters.gold = {}
counters.pool = { each = "table" }
counters.wounds = { each = "piece" }
"""
TEAMS = 'players = 4\nteams = { elves = ["p1", "p3"], orcs = ["p2", "p4"] }\n'
SUPPLY = 'counters.supply = { each = "team" }\n'
OUT = 'marks = [{ at_most = 0, say = "Dead", out = true }]'
LIFE = f"counters.life = {{ start = 5, {OUT} }}\n"
BID = "picks.bid = { fields.bid = [0, 5] }\n"
PLAN = 'picks.plan = { label = "Order", fields.speed = [1, 3], reveal = "later" }\n'
DECKS = """decks.bag = { cards = ["Red", "Blue"] }
decks.own = { cards = { Hit = 2, Miss = 1, Wild = "players + 1" }, each = "player" }
decks.spells = { cards = { Zap = 30 }, hand = "secret" }
decks.loot = { cards = { Gem = 30 }, hand = "open" }
decks.die = { cards = { Skull = 2, Blank = 1 }, replace = true }
"""
ROLES = """players = [5, 8]
roles.spy = { team = "evil", count = 2, sees = { evil = "Ally" }, say = "Hide." }
roles.seer = { sees = { spy = "Suspect" } }
roles.guard = { count = "players / 4" }
roles.villager = { count = "rest" }
"""
ENDING = 'endings = [{{ when = "total(pieces, wounds) > 9", say = "Rout"{} }}]'
SIGNS = str.maketrans("\N{MINUS SIGN}\N{MULTIPLICATION SIGN}", "~x")


def aid_of(file):
    return aid(read_tracker(f'title = "T"\n{file}\n{COUNTERS}'.encode()))


def chapter(title, file):
    (topics,) = (each.topics for each in aid_of(file) if each.title == title)
    return [f"{name}: {text}".removeprefix(": ").translate(SIGNS) for name, text in topics]
