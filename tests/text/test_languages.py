"""Which languages there are, and which of them somebody gets."""

import pytest

from companion.errors import MalformedError
from companion.text import languages, messages


def test_each_language_is_named_in_its_own_tongue_with_english_first():
    assert list(languages.names().items()) == [
        ("en", "English"),
        ("de", "Deutsch"),
        ("es", "Español"),
        ("fr", "Français"),
    ]


def test_the_names_and_the_catalogues_are_read_only_once():
    assert languages.names() is languages.names()
    assert messages.translations("de") is messages.translations("de")
    assert messages.translations("") is messages.translations("")


def test_a_code_is_taken_in_any_case_and_an_unknown_one_gets_the_list():
    assert languages.known("DE") == "de"
    with pytest.raises(MalformedError) as refusal:
        languages.known("pl")
    assert str(refusal.value) == "'pl' is not a language; use one of en, de, es, fr."


@pytest.mark.parametrize(
    ("tags", "code"),
    [
        (["de-AT", "fr"], "de"),
        (["pl", "FR_ca"], "fr"),
        (["en-GB", "de"], "en"),
        (["pl-de"], "as set"),
        ([], "as set"),
    ],
)
def test_a_browser_gets_the_first_of_its_languages_that_we_have(tags, code):
    assert languages.first_of(tags) == code


@pytest.mark.parametrize(("code", "read"), [("de", "de"), ("fr", "fr"), ("EN", ""), ("PL", "")])
def test_english_and_a_language_that_has_gone_need_no_catalogue(code, read):
    assert languages.for_a_reader(code.lower()) == read
