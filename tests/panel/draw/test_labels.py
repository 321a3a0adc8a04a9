"""The keys' labels, in bars and in cells."""

import pytest

from companion.engine.questions import Option
from companion.panel.draw.fonts import BODY, BOLD
from companion.panel.draw.labels import Label, draw_bars, draw_cells, naming
from tests.panel.draw.specimens import keys, painted, tall, texts, wide
from tests.support.pictures import assert_as_drawn


def bar(*labels, middle=()):
    return painted(lambda canvas: draw_bars(canvas, keys(*labels), middle))


def cell(*labels, width=63, height=22):
    return painted(lambda canvas: draw_cells(canvas, keys(*labels), width, height, 10))


def rows(*names):
    return Label(" ".join(names), rows=names)


def bars():
    yield bar()
    yield bar("Gyp", middle=("Footer",))
    yield bar(wide(112), None, None, wide(113))
    yield bar(wide(56), wide(56), wide(57), wide(57))
    yield bar(wide(20), wide(92), wide(93), wide(20))
    yield bar(Label("Undo", "Ann's 3"), "OK", Label("Undo", wide(40)), wide(70))
    for left, right, room in ((None, None, 126), (20, None, 96), (None, 20, 96), (20, 20, 66)):
        labels = (left and wide(left), right and wide(right))
        yield bar(None, None, *labels, middle=[wide(room + more) for more in (2, 1, 0, -1)])
        yield bar(None, None, *labels, middle=["Gyp"])
    undo = Label("Undo", wide(80), briefer=(wide(60), wide(30)))
    for width in (52, 53, 82, 83):
        yield bar(undo, wide(width), wide(width), undo)
    yield bar(undo, undo, undo._replace(note="it"), undo)
    yield bar(undo, Label("Redo", wide(45)), Label("Redo", wide(70)), undo)


def cells():
    yield cell("1", "2", "3", "12345")
    yield cell("1", "2", "3", "123456")
    yield cell("1", "2", height=19)
    for font in (BOLD, BODY):
        for width in (61, 62):
            yield cell(wide(width, font), "Two", "Three", "Four")
    yield cell(*map(wide, (61, 62, 70, 75)))
    yield cell(wide(61) + "oo", wide(62) + "oo", wide(61) + "ooo", f"{wide(58)} o")
    for height in (15, 16, 20, 21, 27, 28):
        warning = Label("Bid", "too high", warning=True)
        labels = Label("Yes", "a note"), warning, Label("Pass", suggested=True)
        yield cell(*labels, warning._replace(suggested=True), height=height)
    yield cell(Label("Yes", wide(61)), Label("No", wide(62)), Label(tall(2, 50), "a note"))
    for height in (20, 21):
        named = Label.led_by("I am", "Ann")
        yield cell(named, named._replace(suggested=True), "Nobody", height=height)


def cells_of_rows():
    for height in (15, 16, 19, 20, 23):
        yield cell(rows("Ann", "to Gyp"), rows("Bo,", "Cy"), "Dee", rows("Ed"), height=height)
    for height in (23, 24, 29, 30):
        yield cell(rows("Ann", "to", "Gyp"), rows("Bo,", "Cy"), height=height)
    for height in (19, 20):
        yield cell(rows("Ann"), height=height)
    for width in (61, 62):
        yield cell(rows(wide(width, BODY), "Bo"), rows("Cy", "Dee"))
        yield cell(rows(wide(width), "Bo"), rows("Cy", wide(width)))


def arrows():
    def arrow(*bearings, text="Go"):
        return Label(text, "2", arrows=bearings)

    yield cell(arrow(0), arrow(60), arrow(120), arrow(180))
    yield cell(arrow(240), arrow(300), arrow(0, 60, 120), arrow(180, 240, 300), height=21)
    yield cell(arrow(1, 89, 90, 91), arrow(179, 181), arrow(269, 270, 271, 359))
    yield cell(*(arrow(0, text=wide(width)) for width in (48, 48, 49, 49)))


@pytest.mark.parametrize("sheet", [bars, cells, cells_of_rows, arrows])
def test_labels_are_drawn_as_they_were_when_somebody_looked(sheet):
    assert_as_drawn(f"labels-{sheet.__name__}", sheet())


def test_a_footer_is_only_in_the_lower_bar():
    assert texts(bar("Up", None, "Down", middle=("Footer",))) == ["Up", "Down", "Footer"]


def named(*names):
    """Return the rows for some options, of which those in brackets are asides."""
    options = [Option(name, name.strip("()"), aside=name.startswith("(")) for name in names]
    label = naming(options)
    assert label.text == " ".join(label.rows)
    return label.rows


def test_a_key_to_several_options_names_both_or_the_first_and_the_last():
    assert named("Ann", "Bo") == ("Ann,", "Bo")
    assert named("Ann", "(Pass)") == ("Ann,", "Pass")
    assert named("Ann") == ("Ann", "to Ann")
    assert named("Ann", "Bo", "Cy", "Dee") == ("Ann", "to Dee")
    assert named("(No)", "(Pass)", "(Skip)", "(Wait)") == ("No, Pass,", "Wait")
    assert named("(No)", "(Go)", "(Up)") == ("No, Go,", "Up")
    assert named("Ann", "Bo", "(Pass)") == ("Ann on", "Pass")
    assert named("Ann", "(Pass)", "(No)") == ("Ann", "No, Pass")


def test_a_long_name_loses_whole_words_and_never_ends_on_a_loose_one():
    assert named("Eye of the Necromancer", "The Mouth of Barad-dur") == ("Eye,", "The Mouth")
    assert named("of of", "Ann Bo Cy") == ("of,", "Ann Bo Cy")
    assert named("Ann", wide(60)) == ("Ann,", wide(60))
    assert named("Ann", wide(61)) == ("Ann,", "N(mmmmmmmm.")
    assert named("Ann", f"{wide(42)} {wide(14)}")[1] == f"{wide(42)} {wide(14)}"
    assert named("Ann", f"{wide(43)} {wide(14)}")[1] == wide(43)


def test_names_that_begin_alike_keep_the_word_that_tells_them_apart():
    assert named("Rider of the far north", "Rider of the far south") == (
        "Rider. north,",
        "Rider o. south",
    )
    assert named("Rider of the far north", "Walker of the far south") == ("Rider,", "Walker")
    assert named("Rider of the far north", "Archer") == ("Rider,", "Archer")
    assert named("Rider of the far north", "Rider of the far south", "Zed") == (
        "Rider. north",
        "to Zed",
    )
