"""Any game's house rules as a form with a field for every one, worked out from their type.

A rule's label and hint are its `Meta(title=..., description=...)`. msgspec allows no message
there, so they become messages here, as do the labels that are made of a rule's own ids. A rule that
only lists exceptions gives what they are exceptions to as `Meta(extra={"printed": ...})`. An id
that is typed gives the usual ones' messages as `Meta(extra={"names": ...})`.
"""

from collections.abc import Iterator
from typing import Any, Literal

from msgspec import Struct, inspect
from msgspec.structs import replace

from companion.engine import house_rules
from companion.engine.game import Game
from companion.engine.questions import unmarked
from companion.formats import schema
from companion.formats.schema import Place
from companion.text.messages import capitalised, joined, lowered, msg

Kind = Literal["number", "text", "choice", "list"]


class Field(Struct, frozen=True):
    """One input of the form."""

    place: Place
    label: str
    kind: Kind
    text: str  # its value, as the form has it
    choices: dict[str, str] = {}  # each with its label
    low: int | None = None  # of a number, or of a list's length
    high: int | None = None

    @property
    def name(self) -> str:
        return ".".join(map(str, self.place))

    @property
    def shown(self) -> str:
        return self.choices.get(self.text, self.text)


class FormRow(Struct, frozen=True):
    """The fields that stand on one line, such as a spell's."""

    label: str
    fields: tuple[Field, ...]

    @property
    def shown(self) -> str:
        if len(self.fields) == 1:
            return self.fields[0].shown
        parts = [
            joined(" ", [lowered(cell.label), cell.shown]) for cell in self.fields if cell.text
        ]
        return joined(", ", parts) or msg("none")


class Section(Struct, frozen=True):
    """One rule. A plain one has a single row, with no label, of a single field."""

    rule: str
    title: str
    hint: str
    rows: tuple[FormRow, ...]
    fewest: int = 0  # of a list's rows that must be filled in

    @property
    def plain(self) -> bool:
        return not self.rows[0].label

    @property
    def is_list(self) -> bool:
        return self.rows[0].fields[0].place[1:2] == (0,)


def sections(game: Game[Any, Any], rules: Struct) -> list[Section]:
    """Return the form, with a section for each rule."""
    values = house_rules.written_out(rules)
    return [_section(game, rule, values[rule.encode_name]) for rule in schema.fields_of(game.rules)]


def fields(game: Game[Any, Any], rules: Struct) -> list[Field]:
    return [field for each in sections(game, rules) for row in each.rows for field in row.fields]


def changed(game: Game[Any, Any], rules: Struct) -> list[tuple[Section, FormRow]]:
    """Return each row that is not as in the game's standard rules, with its section."""
    pairs = zip(sections(game, rules), sections(game, game.rules()), strict=True)
    rows = []
    for ours, usual in pairs:
        rows += [(ours, row) for row in ours.rows if row not in usual.rows]
    return rows


def differences(game: Game[Any, Any], rules: Struct) -> tuple[str, ...]:
    """Return a line for each changed row. A game from a file has no standard to differ from."""
    rows = [] if not game.listed or rules == game.rules() else changed(game, rules)
    lines = []
    for section, row in rows:
        rule = joined(", ", [section.title, row.label]) if row.label else section.title
        lines.append(msg("{rule}: {value}", rule=rule, value=row.shown))
    return tuple(lines)


def _section(game: Game[Any, Any], rule: inspect.Field, value: Any) -> Section:
    name, title = rule.encode_name, _title(rule.type, rule.encode_name)
    rows = tuple(
        FormRow(label, tuple(_cells((name, key), label, shape, inner)))
        for key, label, shape, inner in _parts(rule.type, value)
    )
    if not rows:
        field = _field((name,), title, rule.type, value)
        for switch in game.switches:
            if switch.rule == name:
                labels = {_text(key): capitalised(label) for key, label in switch.settings.items()}
                field = replace(field, choices=labels)
        rows = (FormRow("", (field,)),)
    hint = _words(rule.type).get("description", "")
    shape = _bare(rule.type)
    fewest = shape.min_length if isinstance(shape, inspect.VarTupleType) else 0
    return Section(name, title, hint and unmarked(hint), rows, fewest or 0)


def _cells(place: Place, label: str, shape: inspect.Type, value: Any) -> list[Field]:
    cells = [_field((*place, key), *rest) for key, *rest in _parts(shape, value)]
    return cells or [_field(place, label, shape, value)]


def _parts(shape: inspect.Type, value: Any) -> Iterator[tuple[Any, ...]]:
    """Yield the key, label, shape and value of each thing inside. A list gets all its room."""
    match _bare(shape):
        case inspect.StructType(fields=keys):
            # A field with a `spelt` stands in for the one that keeps its spelling.
            hidden = {schema.extra(inner.type, "spelt") for inner in keys}
            value = value or {}
            for inner in keys:
                key, type_ = inner.encode_name, inner.type
                if key not in hidden:
                    spelt = value.get(schema.extra(type_, "spelt"))
                    given = value.get(key)
                    if given and schema.extra(type_, "id"):
                        given = _label(given)
                    yield key, _title(type_, key), type_, spelt or given
        case inspect.DictType(value_type=type_):
            yield from ((key, _label(key), type_, value[key]) for key in value)
        case inspect.TupleType(item_types=types):
            for at, type_ in enumerate(types):
                yield at, _title(type_, str(at + 1)), type_, value[at]
        case inspect.VarTupleType(item_type=inspect.StructType() as type_, max_length=int(most)):
            for at in range(most):
                yield at, str(at + 1), type_, value[at] if at < len(value) else None


def _field(place: Place, label: str, shape: inspect.Type, value: Any) -> Field:
    match _bare(shape):
        case inspect.IntType(ge=low, le=high):
            return Field(place, label, "number", _text(value), low=low, high=high)
        case inspect.StrType():
            usual = schema.extra(shape, "names") or {}
            names = {_label(id_): name for id_, name in usual.items()}
            return Field(place, label, "text", _text(value), names)
        case inspect.VarTupleType(item_type=item, min_length=low, max_length=high):
            names = {id_: _label(id_) for id_ in schema.extra(item, "one_of") or ()}
            return Field(place, label, "list", ", ".join(map(_label, value)), names, low, high)
    choices = {_text(each): unmarked(_label(_text(each))) for each in _choices(shape)}
    return Field(place, label, "choice", _text(value), choices)


def _choices(shape: inspect.Type) -> list[object]:
    match _bare(shape):
        case inspect.UnionType(types=types):
            return [choice for each in types for choice in _choices(each)]
        case inspect.LiteralType(values=values):
            return list(values)
        case inspect.IntType(ge=int(low), le=int(high)):
            return list(range(low, high + 1))
        case inspect.BoolType():
            return [True, False]
    raise TypeError(f"No field can edit {shape}.")


def _bare(shape: inspect.Type) -> inspect.Type:
    """Return a type without its `Meta`, and without None if it is optional."""
    match shape:
        case inspect.Metadata(type=inner) | inspect.UnionType(types=(inner, inspect.NoneType())):
            return _bare(inner)
    return shape


def _words(shape: inspect.Type) -> dict[str, str]:
    return (shape.extra_json_schema or {}) if isinstance(shape, inspect.Metadata) else {}


def _title(shape: inspect.Type, key: str) -> str:
    return unmarked(_words(shape).get("title") or _label(key))


def _label(id_: str) -> str:
    return id_.replace("-", " ").replace("_", " ").capitalize()


def _text(value: object) -> str:
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
