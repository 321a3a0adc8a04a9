"""Reading a filled-in form of house rules, and pinning each complaint to its field."""

import re
from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from companion.engine import house_rules, rule_form
from companion.engine.game import Catalogue, Game
from companion.engine.house_rules import Layer
from companion.engine.rule_form import Field, Section
from companion.errors import FieldError, MalformedError
from companion.formats import parsing, schema
from companion.formats.schema import MistakeError, Place, UnfitError
from companion.text import ids
from companion.text.messages import Reader, joined, msg

MORE = "more"  # the field that takes TOML


def read(
    game: Game[Any, Any], usual: Struct, filled_in: Mapping[str, object], more: Layer
) -> Layer:
    """Return how a form differs from the usual rules. A field that is not given keeps them."""
    known = [field.name for field in rule_form.fields(game, usual)]
    texts = {ids.known(name, known, msg("a rule")): text for name, text in filled_in.items()}
    typed: Layer = {}
    cells: dict[Place, Field] = {}
    for section in rule_form.sections(game, usual):
        own = _cells(section, texts)
        typed |= _rule(game, section, own, texts)
        cells |= own
    layer = house_rules.difference(house_rules.written_out(usual), house_rules.merge(typed, more))
    try:
        house_rules.rules_of(game, house_rules.written_out(usual), layer)
    except MalformedError as clash:
        place = clash.place if isinstance(clash, MistakeError) else ()
        if place in cells and place[0] not in more:
            raise FieldError(clash.message, cells[place].name) from None
        raise _about_more(clash) from None
    return layer


def in_english(
    game: Game[Any, Any], usual: Struct, filled_in: Mapping[str, object], reader: Reader
) -> dict[str, object]:
    """Return a form with the usual names as the rules have them, so that none counts as changed."""
    texts = dict(filled_in)
    for field in rule_form.fields(game, usual):
        if field.kind != "text" or texts.get(field.name) == field.text:
            continue
        for text, name in field.choices.items():
            if texts.get(field.name) == reader.say(name):
                texts[field.name] = text
    return texts


def read_more(game: Game[Any, Any], games: Catalogue, text: object) -> Layer:
    """Read this game's rules from TOML: a whole rules file, or rules above any heading."""

    def meaning(data: dict[str, Any]) -> Layer:
        headed = {key: data[key] for key in data if ids.find(key, (each.id for each in games))}
        above = {key: data[key] for key in data if key not in headed}
        house = house_rules.tidy(headed, games)
        if house and not above and game.id not in house:
            raise MalformedError(
                msg("these are another game's; put this one's under [{game}].", game=game.id)
            )
        return house_rules.merge(schema.tidy(above, game.rules), house.get(game.id, {}))

    try:
        return parsing.read_toml(str(text or "").encode(errors="replace"), meaning)
    except MalformedError as error:
        raise _about_more(error) from None


def _about_more(error: MalformedError) -> FieldError:
    return FieldError(msg("More rules: {fault}", fault=error.message), MORE)


def _cells(section: Section, texts: Mapping[str, object]) -> dict[Place, Field]:
    """Return a rule's fields by their places in the rules. A list's blank rows are left out."""
    if not section.is_list:
        return {field.place: field for row in section.rows for field in row.fields}
    blank = [row for row in section.rows if all(_value(each, texts) == "" for each in row.fields)]
    rows = [row for row in section.rows if row not in blank]
    if len(rows) < section.fewest:
        problem = msg(
            "{rule} needs at least {n} rows; fill this one in.",
            rule=section.title,
            n=section.fewest,
        )
        raise FieldError(problem, blank[0].fields[0].name)
    return {
        (section.rule, at, *field.place[2:]): field
        for at, row in enumerate(rows)
        for field in row.fields
    }


def _rule(
    game: Game[Any, Any], section: Section, cells: dict[Place, Field], texts: Mapping[str, object]
) -> Layer:
    try:
        nested = _nested({place: _value(field, texts) for place, field in cells.items()})
        tidied: Layer = schema.tidy(nested or {section.rule: []}, game.rules)
    except UnfitError as error:
        field = _nearest(cells, error.place)
        raise FieldError(_complaint(field, error), field.name) from None
    return tidied


def _value(field: Field, texts: Mapping[str, object]) -> object:
    text = texts.get(field.name, field.text)
    if not isinstance(text, str):
        return text
    text = text.strip()
    if field.kind == "list":
        return [each for each in re.split(r"\s*[,;\n]\s*", text) if each]
    if field.kind != "text" and re.fullmatch(r"-?\d{1,9}", text):
        return int(text)
    return {"true": True, "false": False}.get(text, text) if field.kind == "choice" else text


def _nested(cells: Mapping[Place, object]) -> Any:
    if () in cells:
        return cells[()]
    inner: dict[str | int, dict[Place, object]] = {}
    for (key, *rest), value in cells.items():
        inner.setdefault(key, {})[tuple(rest)] = value
    nested = {key: _nested(each) for key, each in inner.items()}
    return list(nested.values()) if 0 in nested else nested


def _nearest(cells: Mapping[Place, Field], place: Place) -> Field:
    """Return the field at that place, or else the first of those that share the most of it."""
    for depth in range(len(place), 0, -1):
        for at, field in cells.items():
            if at[:depth] == place[:depth]:
                return field
    return next(iter(cells.values()))


def _complaint(field: Field, error: UnfitError) -> str:
    """Say what is wrong with a field in the form's own words, and never in a rules file's."""
    if error.value in ("", []):
        return msg("{field} is empty; fill it in.", field=field.label)
    if field.kind == "choice":
        choices = joined(", ", field.choices.values())
        return msg("{field} must be one of these: {choices}.", field=field.label, choices=choices)
    if field.kind != "list":
        return msg("{field} {fault}", field=field.label, fault=error.fault)
    if error.place == field.place:
        return msg(
            "{field} must have {low} to {high} names, with commas between.",
            field=field.label,
            low=field.low or 0,
            high=field.high or 0,
        )
    meant = ids.closest(str(error.value), field.choices)
    remedy = msg("did you mean {name}?", name=field.choices[meant]) if meant else msg("check it.")
    return msg(
        "{field} has {typed}, which is not known; {remedy}",
        field=field.label,
        typed=ids.quote(error.value),
        remedy=remedy,
    )
