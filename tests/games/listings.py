"""Holding long output to listings that somebody has read.

After a change that is meant, `REDRAW=1 make test` writes them again. Read the difference.
"""

import os
from functools import cache
from itertools import groupby
from pathlib import Path

from msgspec import Struct
from msgspec.structs import fields, replace

LISTED = Path(__file__).with_name("listed")

fields_of = cache(fields)


def assert_as_listed(name, lines):
    path = LISTED / f"{name}.txt"
    if os.environ.get("REDRAW"):
        path.write_text("\n".join(lines) + "\n", "utf-8")
    assert lines == path.read_text("utf-8").splitlines()


def told(value):
    """Write a value out, leaving out each field that is as usual."""
    if isinstance(value, Struct):
        parts = []
        for field in fields_of(type(value)):
            held = getattr(value, field.name)
            if field.required:
                parts.append(told(held))
            elif held != field.default and held != {}:
                parts.append(f"{field.name}={told(held)}")
        return f"<{' | '.join(parts)}>"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {told(each)}" for key, each in value.items()) + "}"
    if isinstance(value, tuple | list):
        return f"({', '.join(map(told, value))})"
    return str(value)


def offered(options):
    """Write options out, with a run of plain numbers by its ends."""
    parts = []
    for plain, run in groupby(options, lambda each: told(each) == f"<{each.value} | {each.value}>"):
        run = list(run)
        values = [each.value for each in run]
        if plain and isinstance(values[0], int) and values == [*range(values[0], values[-1] + 1)]:
            parts.append(f"{values[0]} to {values[-1]}")
        else:
            parts += [told(replace(each, detail=None)) for each in run]
    return " ".join(parts)


def transcript(game, state, script):
    """Play "seat=answer" steps, and list all that is said, ordered, asked, sealed and shown.

    A question is listed when it is first asked, and anything else whenever it changes.
    """
    lines, asked, shown = [], set(), {}
    for step in ["", *script.split()]:
        if step:
            seat, answer = step.split("=")
            question = next(each for each in game.questions(state) if each.seat == seat)
            (given,) = (each.value for each in question.options if str(each.value) == answer)
            state = game.answer(
                replace(state, story=(), instructions=()), seat, question.ask, given
            )
            lines.append(f"{seat} answers {question.ask}: {answer}")
        lines += [f"  says {line}" for line in state.story]
        lines += [f"  orders {told(each)}" for each in state.instructions]
        scene = game.public(state).scene
        now = {each.name: getattr(scene, each.name) for each in fields_of(type(scene))}
        now |= {"why": scene.why["table"], "sealed": game.sealed(state), "in": game.round(state)}
        for key, value in now.items():
            if (value or None) != shown.get(key):
                lines.append(f"  {key}: {told(value)}".rstrip())
            shown[key] = value or None
        for question in game.questions(state):
            asking, options = told(replace(question, options=())), offered(question.options)
            lines += [f"  asks {asking}"] * (asking not in asked)
            if (question.ask, options) not in asked:
                lines.append(f"    offers {question.seat} {options}")
            asked |= {asking, (question.ask, options)}
    return lines
