"""The words of templates and scripts, in the language of whoever the page is for.

Both write `_("Pass to {name}", …)`, with the same places as a message in Python has.
"""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

from flask import Flask, Response, request
from jinja2 import Environment
from markupsafe import Markup, escape

from companion.engine.questions import spelt_out
from companion.server import assets
from companion.table.view import View
from companion.text import languages, messages
from companion.text.messages import Reader, lowered, msg, sense

IN_A_SCRIPT = re.compile(r'\b_\(("(?:[^"\\]|\\.)*")')

# Not an argument, since Jinja keeps one copy of each imported macro for every reader.
language: ContextVar[str] = ContextVar("language", default="")


@contextmanager
def reading(code: str) -> Iterator[None]:
    """Render the block's templates in that language."""
    before = language.set(code)
    try:
        yield
    finally:
        language.reset(before)


def follow_requests(app: Flask, of_request: Callable[[], str]) -> None:
    """Render each request's templates in its own language."""

    @app.before_request
    def begin() -> None:
        if not request.path.startswith("/api/"):  # which has no templates
            language.set(of_request())

    @app.after_request
    def say_so(response: Response) -> Response:
        if request.endpoint != "static":
            response.vary.update(("Accept-Language", "Cookie"))
        return response

    @app.teardown_request
    def end(_: BaseException | None) -> None:
        language.set("")


def add_to(jinja: Environment) -> None:
    """Give templates the functions that mark their words."""
    jinja.globals.update(
        _=_plain,
        plural=_plural,
        sense=_sense,
        all_of=_all_of,
        page_language=lambda: language.get() or languages.ENGLISH,
        languages=lambda: tuple(languages.names().items()),
        query_string=lambda: request.query_string.decode(errors="replace"),
        said=_said,
        spelt_out=spelt_out,
        names_of=_names_of,
        script_words=lambda: _script_words(language.get()),
    )
    jinja.filters.update(
        upper_first=lambda text: text[:1].upper() + text[1:],
        lower_first=lambda text: _said(lowered(text)),
        as_number=_as_number,
        as_size=_as_size,
    )


def _said(text: str) -> str:
    """Return a message that no view has said, and that names no player."""
    return Reader(language=language.get()).say(text)


def _names_of(view: View, seats: Iterable[str]) -> list[str]:
    return [view.name(seat) for seat in seats]


def _as_number(number: float, decimals: int = 0) -> str:
    """Return a number with the language's own marks in it."""
    marks = sense("between a number's thousands", ","), sense("the decimal mark", ".")
    return f"{number:,.{decimals}f}".translate(dict(zip(b",.", map(_said, marks), strict=True)))


def _as_size(size: int) -> str:
    """Return a number of bytes in the unit that suits it."""
    power = 1 if size < 1000**2 else 2 if size < 1000**3 else 3
    number = _as_number(size / 1000**power, 1)
    units = msg("{n} kB", n=number), msg("{n} MB", n=number), msg("{n} GB", n=number)
    return _said(units[power - 1])


def _plain(template: str, /, **values: object) -> Markup:
    return _filled(messages.translations(language.get()).gettext(template), values)


def _plural(one: str, many: str, n: int, /, **values: object) -> Markup:
    template = messages.translations(language.get()).ngettext(one, many, abs(n))
    return _filled(template, {"n": n, **values})


def _sense(context: str, template: str, /, **values: object) -> Markup:
    return _filled(messages.translations(language.get()).pgettext(context, template), values)


def _all_of(names: Iterable[str]) -> str:
    """Return the names as a list in a sentence: Ann, Bo and Cy."""
    *others, last = names
    if not others:
        return last
    listed = msg("{others} and {last}", others=", ".join(others), last=last)
    return _said(listed)


def _filled(template: str, values: dict[str, object]) -> Markup:
    """Fill a template in. It may hold tags, since it is ours, but its values are escaped."""
    safe: dict[str, object] = {}
    for key, value in values.items():
        if isinstance(value, messages.Message):
            value = _said(value)
        safe[key] = value if isinstance(value, int) else escape(value)
    return Markup(messages.filled(template.replace('"', "&#34;"), safe))


def in_scripts() -> Iterator[tuple[str, str]]:
    """Yield each template that a script marks, after the script's name."""
    for name, source in assets.scripts():
        for literal in IN_A_SCRIPT.findall(source):
            yield name, json.loads(literal)


@cache
def _script_words(code: str) -> dict[str, str]:
    """Return what the scripts say in a language. English needs nothing, since they hold it."""
    if not code:
        return {}
    catalogue = messages.translations(code)
    return {template: catalogue.gettext(template) for _, template in in_scripts()}
