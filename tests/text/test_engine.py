"""What the engine and the storage say stays data until it is shown."""

import random
from contextlib import closing

import pytest

from companion.engine import dice, rule_form
from companion.engine.orders import Instruction
from companion.engine.past import labels
from companion.engine.questions import NO_YES, Option, Question, choose, numbers
from companion.errors import IllegalError
from companion.storage import backups, database, recovery, reports
from companion.storage.store import Store
from companion.text.messages import Reader, msg, plural, seat_name
from tests.support import language
from tests.support.games import GAMES

PLAYER = seat_name("p1", "Player 1", numbered=True)
READER = Reader({"p1": "Å"}, language.MADE_UP)  # a name that is no word


@pytest.fixture(autouse=True)
def made_up_language(monkeypatch):
    language.install(monkeypatch)


def bare(*texts):
    return [word for text in texts for word in language.bare_words(READER.say(text))]


@pytest.mark.parametrize("what", ["coin", "player", "2d6", "2d6-1", "9d6 on 4+"])
def test_a_toss(what):
    toss = dice.toss(what, [PLAYER], random.Random(1))
    assert not bare(toss.line(PLAYER), toss.caption(PLAYER), toss.outcome)
    assert "Player" not in READER.say(toss.line(PLAYER))


def test_a_refusal():
    with pytest.raises(IllegalError) as refusal:
        choose(numbers(1, 3), 4, "x")
    assert (
        READER.say(refusal.value.message) == "«4 is not legal for x; use «a number from 1 to 3».»"
    )


def test_an_adjustment_takes_the_plural_of_its_difference():
    more = plural("{who} draws {n} card", "{who} draws {n} cards", 0, who=PLAYER)
    draw = Instruction("p1", "", more=more, fewer=msg("Put {n} back", n=0))
    said = [READER.say(draw.adjustment(by)) for by in (1, 2, -3)]
    assert said == ["«Å draws 1 card»", "«Å draws 2 cards»", "«Put 3 back»"]


def test_an_actions_name_is_cut_only_once_it_is_read():
    question = Question("p1", "bid", "", NO_YES, topic=msg("secret bid"))
    name = READER.read(labels._of_answer(PLAYER, question, Option(3, "3")))
    assert name.whole == "«Å's «secret bid» (3)»"
    assert name.briefer == ("Å: ««secret bid» 3»", "Å: «secret bid»", "Å: bid»", "Å: 3", "Å")


def test_the_titles_and_hints_of_a_form():
    game = GAMES.find("duel")
    for section in rule_form.sections(game, game.rules()):
        assert not bare(section.title, section.hint)


def test_a_stored_report(tmp_path):
    Store(tmp_path).close()
    recovery.mend(tmp_path, GAMES)
    with closing(Store(tmp_path)) as store:
        (report,) = reports.latest(store)
    assert not bare(report)


def test_what_a_backup_holds(tmp_path):
    with closing(database.draft(tmp_path / "draft")) as saved:
        database.create(saved)
        assert READER.say(backups.contents(saved)) == "«0 games»"
