"""A question on the keys, and what becomes of its answer."""

import pytest
from msgspec.structs import replace

from companion.engine.past.labels import ActionName
from companion.engine.questions import (
    Option,
    numbers,
)
from companion.panel.draw.screens import Choice, Reading
from companion.panel.memory import (
    Chosen,
    Entered,
    Trail,
    leave,
)
from companion.panel.page import Page, back, soft
from companion.panel.pages import questions
from tests.panel.staging import (
    BL,
    BR,
    THREE,
    TL,
    asked,
    does,
    labels,
    lasting,
    lines,
    main,
    options,
    pad,
    page_of,
    pixels,
    recalling,
    screen,
    sealed,
    shared,
    told,
)

ROCK = Option("rock", "Rock")
NINE = tuple(Option(name, name, "note") for name in "ABCDEFGHI")


def put(question, *others):
    return lambda sight: questions.question_page(sight, question, back(leave), list(others))


def chosen(until=102, **more):
    return Chosen("q-a", asked(private=True, **more).question, ROCK, until, 15)


def pressing(sight, question, *others):
    return does(sight, put(question, *others)(sight).keys[TL])


def picture():
    pass


def test_an_open_answer_is_sent_at_once():
    assert told(pad(face={"headline": "Round 1"}), put(asked())) == [
        "ask throw: Choice(Ann, prompt=Which?, corner=Round 1)",
        "TL Rock > GiveAnswer(q-a, rock, seen=20)",
        "TR Paper > GiveAnswer(q-a, paper, seen=20)",
        "Back > leave",
    ]
    assert labels(put(asked(suggested="paper"))(pad())) == "Rock | Paper* | - | -"
    assert pressing(pad(), asked(reveals=True)) == "Rock > GiveAnswer(q-a, rock, seen=20)"


def test_a_secret_answer_is_confirmed_for_two_seconds_and_its_seat_keeps_the_panel():
    assert (
        pressing(pad(), asked(private=True))
        == "Rock > GiveAnswer(q-a, rock, seen=20), focus a, sealed Rock until 102"
    )
    assert (
        pressing(main(), asked(private=True))
        == "Rock > GiveAnswer(q-a, rock, seen=20), sealed Rock until 102"
    )


def test_an_answer_that_will_be_shown_waits_two_seconds():
    loud = (replace(ROCK, announced=True),)
    for question in asked(private=True, reveals=True), asked("a", loud, private=True):
        assert pressing(pad(), question) == "Rock > unsent Rock until 102"


def test_a_question_that_repeats_counts_a_double_press_once_and_keeps_a_receipt():
    assert (
        pressing(pad(), asked(repeats=True))
        == "Rock once > GiveAnswer(q-a, rock, seen=20), focus a, entered [a; [Rock]; 105.0]"
    )
    assert (
        pressing(main(), asked(repeats=True))
        == "Rock once > GiveAnswer(q-a, rock, seen=20), entered [a; [Rock]; 105.0]"
    )
    assert (
        pressing(pad(), asked(repeats=True, private=True))
        == "Rock once > GiveAnswer(q-a, rock, seen=20), focus a, sealed Rock until 102"
    )
    assert put(asked(repeats=True))(pad()).about == ("a", "throw")
    assert put(asked())(pad()).about == "q-a"


def test_only_a_question_that_repeats_offers_another_seat():
    assert told(shared(), put(asked(repeats=True), "b", "c"))[3] == "BL Other seat once > focus b"
    assert "GiveAnswer" in pressing(shared(), asked(repeats=True), "b")
    assert labels(put(asked(), "b")(shared())) == "Rock | Paper | - | -"
    assert "GiveAnswer" in pressing(shared(), asked("a", (Option("", "Nothing"),)))


def test_the_tables_set_up_question_has_its_shortcut():
    usual = asked("table", ("As usual",))
    assert pressing(main(set_up=usual), asked("table")) == "As usual > SetUp(q-table, as usual)"
    assert pressing(pad(set_up=usual), replace(usual)) == "As usual > SetUp(q-table, as usual)"
    assert pressing(main(), asked("table")) == "Rock > GiveAnswer(q-table, rock, seen=20)"
    for seat in "a", "z":
        assert pressing(main(set_up=usual), asked(seat)).startswith("Rock > GiveAnswer")


def test_what_others_may_take_keeps_its_key():
    question = asked("a", ("Paper",), among=options("Rock", "Paper"))
    assert labels(put(question)(pad())) == "- | Paper | - | -"
    assert labels(put(question)(shared())) == "Paper | - | - | -"


def test_a_secret_question_is_shuffled_and_an_open_one_is_not():
    assert [labels(put(asked(private=True))(pad(salt=salt))) for salt in "stu"] == [
        "- | Rock | - | Paper",
        "- | - | Rock | Paper",
        "- | Rock | Paper | -",
    ]
    assert labels(put(asked())(pad(salt="s"))) == "Rock | Paper | - | -"


def test_peek_takes_one_spare_key_of_a_secret_questions_first_screen():
    sight = pad(secrets=[lasting()])
    assert labels(put(asked(private=True))(sight)) == "Rock | Paper | Peek (hold) | -"
    assert labels(put(asked())(sight)) == "Rock | Paper | - | -"
    assert "Peek" not in labels(page_of(sight, put(asked("a", NINE, private=True)), TL))


def test_a_veiled_question_shows_none_of_its_options():
    place = put(asked(private=True, veiled=9))
    assert told(pad(), place) == [
        "ask throw: Choice(Ann, prompt=Which?, corner=1/2)",
        "BL Peek (hold) > peeking a, peeked_at [q-a; False]",
        "Back > leave",
    ]
    assert told(pad(), place, BL, TL) == [
        "ask throw: Choice(Ann, prompt=Which?, corner=2/2)",
        (
            "TL Paper (confirm) > trail ends, GiveAnswer(q-a, paper, seen=20), focus a, sealed "
            "Paper until 102"
        ),
        "Back > trail ends",
    ]


def test_the_second_press_has_a_brief_prompt_unless_it_is_for_a_number():
    def prompt(listed, text, **facts):
        return page_of(pad(**facts), put(asked("a", listed, prompt=text)), BR).screen.prompt

    plain = options(*"ABCDEFGHI")
    assert prompt(plain, pixels(128)) == pixels(128)
    assert prompt(plain, pixels(129)) == "Throw?"
    assert prompt(plain, lines(2), face={"brief_prompts": {"throw": "Go?"}}) == "Go?"
    assert prompt((*numbers(1, 1), *plain), lines(4)) == lines(4)
    wordy = tuple(Option(name, f"{name} nnnnnnnnn nnnnnnnnn", "note") for name in "ABCDEFG")
    assert prompt(wordy, "Which?") == ""
    assert prompt((*numbers(1, 1), *wordy[1:]), "Which?") == "Which?"
    assert put(asked("a", wordy, prompt=lines(2)))(pad()).screen.prompt == lines(2)


def test_an_answer_is_under_way_from_its_first_press():
    for switch in False, True:
        assert questions.is_under_way(pad(trail=Trail(("q-a", switch), (TL,))), asked())
    assert not questions.is_under_way(pad(trail=Trail(("q-b", False), (TL,))), asked())


def test_a_picture_gives_way_only_on_the_second_press_of_a_question_that_repeats():
    sight = pad(face={"picture": lambda *_: picture})
    assert screen(sight, put(asked("a", NINE, repeats=True))) == "Flanked(Ann, Which?, picture)"
    assert screen(sight, put(asked("a", NINE)), BR) == "Flanked(Ann, Which?, picture)"
    assert screen(sight, put(asked("a", NINE, repeats=True)), BR) == "Choice(Ann, prompt=Which?)"
    sight = recalling(sight, entered=Entered("a", (ROCK,), 101))
    assert screen(sight, put(asked(repeats=True))) == "Flanked(Ann, Entered Rock, picture)"


@pytest.mark.parametrize(
    ("entered", "repeats", "corner"),
    [
        (Entered("p2", (ROCK,), 100.01), True, "Entered Rock"),
        (Entered("p2", (ROCK,), 100), True, ""),
        (Entered("p2", (ROCK,), 99), True, ""),
        (Entered("p2", (ROCK,), 101), False, ""),
        (Entered("p1", (ROCK,), 101), True, ""),
        (Entered("p3", (ROCK,), 101), True, ""),
        (Entered("p2", numbers(4, 4), 101), True, "Entered 4"),
        (Entered("p2", numbers(4, 5), 101), True, "Sum 9, last 5"),
        (Entered("p2", numbers(4, 6), 101), True, "Sum 15, last 6"),
        (Entered("p2", (*numbers(4, 5), ROCK), 101), True, "Entered Rock"),
    ],
)
def test_the_corner_says_what_this_seat_has_just_entered(entered, repeats, corner):
    question = asked("".join(["p", "2"]), repeats=repeats)
    assert put(question)(pad(entered=entered)).screen.corner == corner


def test_the_next_secret_question_says_that_the_last_was_sealed():
    def corner(question, **more):
        return put(question)(pad(secrets=[sealed()], sealed=chosen(**more))).screen.corner

    assert corner(asked(private=True)) == "throw sealed"
    assert (
        corner(asked())
        == corner(asked("b", private=True))
        == corner(asked("A", private=True))
        == ""
    )
    assert [
        n for n in range(37, 47) if corner(asked(private=True), topic=pixels(n)) == "Sealed"
    ] == [42, 43, 44, 45, 46]


@pytest.mark.parametrize(
    ("voters", "words"),
    [
        ("b", "Alone, you are not counted."),
        ("ab", "Ann will know your vote."),
        ("bc", "Cy will know your vote."),
        ("abc", "Voting with Ann, Cy."),
        ("abcd", "All 4 are voting."),
    ],
)
def test_an_anonymous_vote_says_how_secret_it_is(voters, words):
    question = asked("b", anonymous=True, voters=tuple(voters))
    assert put(question)(pad(names=THREE | {"d": "Di"})).screen == Choice(
        "Ben", f"{words} Which?", "Anonymous"
    )


def test_a_question_without_its_prompt_is_named_in_the_corner():
    def corner(shown, face=None, **more):
        page = questions.still_asking(pad(face=face), Page("ask", shown), asked(**more))
        return page.screen.corner

    plain = {"plain_asks": ("throw",)}
    assert corner(Reading("Ann", (), "1/2")) == "1/2"
    assert corner(Choice("Ann", "Which?", "Round 1")) == "Round 1"
    assert corner(Choice("Ann", "", "Round 1"), plain) == "Round 1"
    assert corner(Choice("Ann"), plain) == corner(Choice("Ann", "", "Round 1")) == "Which?"
    assert corner(Choice(pixels(48)), prompt=pixels(70)) == pixels(70)
    assert corner(Choice(pixels(48)), prompt=pixels(71)) == "Throw?"
    assert corner(Choice(pixels(48)), prompt=pixels(99), topic="nnnnnnnnnnnnnn card") == "Card?"
    assert corner(Choice(pixels(48)), prompt=pixels(99), topic="e" * 20) == "Eeeeeeeeeeeee."


def test_a_waiting_answer_is_sent_when_its_time_is_up_and_dropped_if_its_question_goes():
    def due(now, *seats):
        sight = pad(unsent=chosen(), now=now, questions=[asked(seat) for seat in seats])
        return does(sight, soft("", *questions.due(sight)))

    assert questions.due(pad()) == ()
    assert due(101.99, "a", "b") == ">"
    assert (
        due(102, "a")
        == due(103, "b", "a")
        == "> focus a, unsent None, GiveAnswer(q-a, rock, seen=15)"
    )
    assert due(101) == due(103, "b") == due(103, "A") == "> unsent None"


def test_second_thoughts_name_the_answer_only_where_nobody_else_can_see():
    place = questions.second_thoughts_page
    assert place(pad()) is None
    assert told(pad(unsent=chosen()), place) == [
        "second thoughts: Banner(Rock, above=Shown in 2 seconds:, footer=[Back changes it])",
        "Back > unsent None",
    ]
    assert (
        screen(pad(unsent=chosen(anonymous=True)), place)
        == "Banner(Your vote, above=Only totals will show, footer=[Back changes it])"
    )
    assert place(shared(unsent=chosen())).screen.text == "Your choice"
    assert place(pad(unsent=chosen(veiled=3))).screen.text == "Your choice"
    now = [
        asked(seat, (Option("rock", word),))
        for seat, word in (("A", "X"), ("b", "Y"), ("a", "Stein"))
    ]
    assert place(pad(unsent=chosen(), questions=now)).screen.text == "Stein"


def test_sealed_shows_briefly_and_offers_peek_only_on_ones_own_pad():
    facts, place = {"sealed": chosen(), "secrets": [sealed()]}, questions.sealed_page
    assert told(pad(**facts, back=ActionName("throw")), place) == [
        "sealed: Banner(Sealed, footer=[Back changes it])",
        "BL Peek > peeking a",
        "Back > TakeBack(a, was=''), focus a",
    ]
    assert told(shared(**facts), place) == [
        "sealed: Banner(Sealed)",
        "Back > TakeBack(a, was=''), focus a",
    ]
    assert place(pad(**facts, now=101.99, questions=[asked("b"), asked("A")]))
    for fact in (
        {"now": 102},
        {"now": 103},
        {"sealed": None},
        {"state": None},
        {"questions": [asked()]},
        {"secrets": [sealed(label="Paper")]},
    ):
        assert place(pad(**facts | fact)) is None
