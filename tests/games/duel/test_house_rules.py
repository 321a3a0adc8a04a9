"""The limits of the Duel's house rules, and the mistakes that they point out."""

import msgspec
import pytest

from companion.engine.questions import Option
from companion.formats.schema import MistakeError
from companion.games.duel.game import GAME
from companion.games.duel.rules import Attack, Defence, Rules, Start
from tests.games.duel.states import duel


def attacks(count=2, **first):
    usual = [{"push": n, "crush": 1, "word": "Zap"} for n in range(1, count + 1)]
    return {"attacks": [usual[0] | first, *usual[1:]]}


def is_sound(rules):
    try:
        return bool(msgspec.convert(rules, Rules))
    except msgspec.ValidationError:
        return False


@pytest.mark.parametrize(
    ("rules", "least", "most"),
    [
        (lambda n: {"wounds": n}, 1, 99),
        (lambda n: {"radius": n, "start": {"gandalf": [0, 1], "saruman": [1, 0]}}, 2, 5),
        (lambda n: attacks(crush=n), 0, 20),
        (lambda n: attacks(word="a" * n), 1, 20),
        (attacks, 2, 4),
    ],
    ids=["wounds", "radius", "points", "letters", "spells"],
)
def test_each_number_has_its_range(rules, least, most):
    tried = (least - 1, least, most, most + 1)
    assert [is_sound(rules(n)) for n in tried] == [False, True, True, False]


@pytest.mark.parametrize(
    ("rules", "where"),
    [
        ({"attacks": (Attack(1, 2, "A"), Attack(1, 2, "B"))}, ("attacks", 1, "push")),
        ({"defences": tuple(Defence(id_, 0, 0) for id_ in "abA")}, ("defences", 2, "id")),
        ({"start": Start(gandalf=(0, 0))}, ("start", "gandalf", 0)),
        ({"start": Start(saruman=(4, 0))}, ("start", "saruman", 0)),
        ({"start": Start(saruman=(0, 2))}, ("start", "saruman", 0)),
    ],
)
def test_rules_that_mean_nothing_point_at_the_field_to_mend(rules, where):
    with pytest.raises(MistakeError) as raised:
        Rules(**rules)
    assert where in vars(raised.value).values()


@pytest.mark.parametrize(
    ("defence", "name"),
    [
        (Defence("no-push", 0, 0), "No push"),
        (Defence("stone-skin", 0, 0), "Stone skin"),
        (Defence("both", 0, 0, "élan of McRae"), "Élan of McRae"),
    ],
)
def test_a_defence_is_named_in_its_authors_words(defence, name):
    assert defence.name == name


def test_a_defence_with_no_label_is_stored_without_one():
    assert msgspec.to_builtins(Defence("a", 1, "all")) == {"id": "a", "push": 1, "crush": "all"}


def test_a_defence_takes_its_points_off_an_attack_down_to_nothing():
    attack = Attack(7, 2, "Zap")
    assert Defence("a", 3, 5).against(attack) == (4, 0)
    assert Defence("a", "all", 1).against(attack) == (0, 1)


def test_a_house_defence_is_offered_with_what_it_stops():
    rules = Rules(defences=(Defence("ward", 7, "all"), Defence("root", "all", 0)))
    state = duel(rules=rules, step="select", choices={("gandalf", "attack"): "3/0"})
    options = GAME.questions(state)[0].options
    assert options == (Option("ward", "Ward", "stops 7/all"), Option("root", "Root", "stops all/0"))
    assert GAME.questions(state)[0].options is options
