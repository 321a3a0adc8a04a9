"""One skirmish's numbers and its Why lines, and how damage becomes counters."""

import pytest

from companion.games.finale import pool
from companion.games.finale.skirmish import deal_damage, meet
from tests.games.finale.states import cards, carry, side, tally


def after(*ids):
    return carry(*ids).effects


@pytest.mark.parametrize(
    ("own", "foe", "numbers", "why"),
    [
        (side("aimed-shot"), side("hack", last_type="melee"), (6, 0), ["Aimed Shot: +3 attack"]),
        (side("aimed-shot"), side("hack", last_type="ranged"), (3, 0), []),
        (side("aimed-shot"), side("volley", last_type="melee"), (3, 0), []),
        (side("aimed-shot"), side(), (3, 0), []),
        (side("reversal"), side("reckless"), (5, 0), ["Reversal: +5 attack"]),
        (side("reversal"), side("rest"), (0, 0), []),
        (side("crushing-blow"), side("smash"), (4, 0), ["Crushing Blow: +2 attack"]),
        (side("crushing-blow"), side("hack"), (4, 0), ["Crushing Blow: +2 attack"]),
        (side("crushing-blow"), side("volley"), (2, 0), []),
        (side("crushing-blow"), side(), (2, 0), []),
        (side("crushing-blow", carried=after("fall-back")), side("hack"), (2, 0), []),
        (side("sweep"), side("evade"), (3, 0), ["Evade: cannot cancel it"]),
        (side("crush"), side("evade"), (0, 0), ["Evade: cancels it"]),
        (
            side("crush"),
            side("evade", carried=after("fall-back", "shield-smash")),
            (0, 0),
            ["Fall Back (last round): cancels it"],
        ),
        (
            side("sweep"),
            side("hack", carried=after("fall-back")),
            (3, 0),
            ["Fall Back (last round): cannot cancel it"],
        ),
        (
            side("hide"),
            side("hack", carried=after("concussive-shot")),
            (0, 0),
            ["Concussive Shot (last round): cancels it"],
        ),
        (
            side("dodge"),
            side("hack", carried=after("concussive-shot")),
            (0, 0),
            ["Concussive Shot (last round): cancels it"],
        ),
        (
            side("crush"),
            side("hack", carried=after("shield-smash")),
            (0, 0),
            ["Shield Smash (last round): cancels it"],
        ),
        (side(), side("earthquake"), (0, 0), []),
        (side("dodge"), side("deadly-finesse"), (0, 1), ["Deadly Finesse: counts as 0/1"]),
        (side("sweep"), side("deadly-finesse"), (1, 0), ["Deadly Finesse: counts as 1/0"]),
        (side("block"), side("smash"), (0, 2), ["Smash: defence is 0", "Block: defence stays 2"]),
        (side("block"), side("hack"), (0, 4), []),
        (side("sweep"), side("smash"), (3, 0), []),
        (side("focused-assault", stack=cards("volley")), side(), (0, 0), []),
        (
            side("focused-assault", stack=cards("hack", "volley", "rush", "crush")),
            side(),
            (3, 3),
            ["Focused Assault: +3 attack, +3 defence"],
        ),
        (
            side("brutal-finisher", stack=cards("hack", "volley", "hide")),
            side(),
            (6, 1),
            ["Brutal Finisher: +3 attack"],
        ),
        (
            side("volley", carried=after("concentrate")),
            side(),
            (4, 4),
            ["Concentrate (last round): +2 attack, +2 defence"],
        ),
    ],
)
def test_a_card_gets_the_same_numbers_and_reasons_on_either_side(own, foe, numbers, why):
    for met in (meet(own, foe)[0], meet(foe, own)[1]):
        assert ((met.attack, met.defence), list(met.why)) == (numbers, why)


@pytest.mark.parametrize(
    ("own", "foe", "dealt", "extras"),
    [
        (side("sweep"), side("rush"), 2, []),
        (side("sweep"), side("block"), 0, []),
        (side("eviscerate"), side("rush"), 3, ["+2 for Eviscerate"]),
        (side("eviscerate"), side("volley"), 0, []),
        (side("eviscerate"), side("reckless"), 6, ["+2 for Eviscerate", "+2 for Reckless"]),
        (side("rest"), side("reckless"), 0, []),
        (side("retaliate"), side("sweep"), 3, ["+3 for Retaliate"]),
        (side("rest"), side("enraged"), 0, []),
        (side("rush"), side("enraged"), 1, []),
        (side("trample"), side("enraged"), 1, ["cut to 1 by Enraged"]),
        (side("wear-down", direct=4), side("block"), 4, ["+4 for Wear Down"]),
        (side("rest", carried=after("set-trap")), side("block"), 2, ["+2 for Set Trap"]),
        (side("execute"), side("rush"), 0, []),
        (
            side("execute"),
            side("enraged"),
            8,
            ["+7 for Execute (its fixed damage against a card printed with no defence)"],
        ),
    ],
)
def test_whatever_changes_the_damage_is_named(own, foe, dealt, extras):
    for blow in (deal_damage(meet(own, foe), 7)[0], deal_damage(meet(foe, own), 7)[1]):
        assert (blow.dealt, list(blow.extras)) == (dealt, extras)


@pytest.mark.parametrize(
    ("damage", "left", "worth"),
    [
        (1, (3, 1), "1 damage is 0 counters and 1 left over."),
        (3, (2, 0), "3 damage is 1 counter."),
        (8, (1, 2), "8 damage is 2 counters and 2 left over."),
        (9, (0, 0), "9 damage empties the pool."),
        (14, (0, 0), "14 damage empties the pool."),
    ],
)
def test_damage_takes_no_more_counters_than_the_pool_has(damage, left, worth):
    drained = pool.drain(tally(3, shadow=3), damage)
    assert (drained.shadow, drained.remainder, drained.taken) == (*left, 3 - left[0])
    assert drained.sums == (f"At 3 a counter, {worth}",)
