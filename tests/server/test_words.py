"""What templates are given to say things with."""

import pytest
from flask import Flask

from companion.server import words
from companion.server.app import App
from companion.text.messages import msg


@pytest.fixture
def jinja():
    return App(__name__).jinja_env


@pytest.fixture
def said(jinja):
    def said(expression, language="", **values):
        with words.reading(language):
            return jinja.from_string("{{ " + expression + " }}").render(**values)

    return said


@pytest.mark.parametrize(
    ("expression", "text"),
    [
        ("1234567 | as_number", "1,234,567"),
        ("1234.567 | as_number(2)", "1,234.57"),
        ("50_000 | as_size", "50.0 kB"),
        ("999_999 | as_size", "1,000.0 kB"),
        ("1_000_000 | as_size", "1.0 MB"),
        ("999_999_999 | as_size", "1,000.0 MB"),
        ("1_000_000_000 | as_size", "1.0 GB"),
        ("999_000_000_000 | as_size", "999.0 GB"),
        ("'élan Vital' | upper_first", "Élan Vital"),
        ("all_of(['Ann'])", "Ann"),
        ("all_of(['Ann', 'Bo', 'Cy'])", "Ann, Bo and Cy"),
        ("plural('{n} point', '{n} points', -1)", "-1 point"),
        ("plural('{n} point', '{n} points', 0)", "0 points"),
        ("_('<b>{who}</b> {n:02}', who='<i>', n=3)", "<b>&lt;i&gt;</b> 03"),
        ("page_language()", "en"),
        ("script_words() | length", "0"),
    ],
)
def test_a_template_says_it_in_english(said, expression, text):
    assert said(expression) == text


def test_a_template_says_it_in_the_readers_language(said):
    assert said("1234.5 | as_number(1)", "de") == "1.234,5"
    assert said("page_language()", "de") == "de"
    assert said("_('{what}!', what=what)", "de", what=msg("Score")) == "Punkte!"
    assert said("script_words() | length > 5", "de") == "True"
    assert words.language.get() == ""


def test_a_remembered_macro_runs_once_for_each_value_and_language(said):
    calls = []
    for language, value in (("", 1), ("", 1), ("de", 1), ("", True), ("", 1)):
        said("remembered(macro, value)", language, macro=calls.append, value=value)
    assert repr(calls) == "[1, 1, True]"


def test_a_templates_tags_leave_no_blank_lines_and_it_may_have_globals_of_its_own(jinja):
    template = jinja.from_string(
        "  {% if 1 %}\n{{ own }}{{ page_language() }}{% endif %}", {"own": 1}
    )
    assert template.render() == "1en"


def test_each_request_has_its_own_language_but_the_api_has_none():
    app = Flask(__name__)
    words.follow_requests(app, lambda: "fr")
    app.get("/<path:_>")(lambda _: words.language.get())
    page, api = (app.test_client().get(path) for path in ("/page", "/api/state"))
    assert (page.text, page.headers["Vary"], api.text) == ("fr", "Accept-Language, Cookie", "")
    assert words.language.get() == ""
    assert "Vary" not in app.test_client().get("/static/none.css").headers
