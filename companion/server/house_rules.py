"""The pages of house rules: choosing them for a new game, keeping them, and reading a game's."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, NamedTuple

from flask import Blueprint, Response, render_template, request
from msgspec import Meta, Struct
from msgspec.structs import replace

from companion.engine import rule_form
from companion.engine.game import Game
from companion.engine.house_rules import Layer, Preset
from companion.errors import FieldError, MalformedError, MissingError, UnsureError
from companion.formats import schema
from companion.formats.schema import UnfitError
from companion.server import rule_fields
from companion.server.requests import Plain, carry_out, read_body
from companion.server.site import Site
from companion.table import presets
from companion.table.controls import Command
from companion.table.offers import Offers
from companion.table.presets import LAST, DeletePreset, MakeUsual, SavePreset, StartWith
from companion.table.view import View
from companion.text import ids, letters
from companion.text.messages import Reader, msg


class RulesForm(Plain, frozen=True):
    """The form of house rules, which is read before any command can be made of it."""

    game: str
    rules: dict[str, Any] = {}  # by field of the form
    more: Any = ""
    name: Any = None  # of a preset: the one to start with, or the one to save


class Naming(Struct, frozen=True):
    name: Annotated[str, Meta(min_length=1, max_length=24)]


class WayToStart(NamedTuple):
    """One way to start a game."""

    name: str  # empty for the table's usual rules
    label: str  # what to call that name
    lines: tuple[str, ...]  # how they differ from the standard ones
    fault: str = ""  # why they no longer fit the table's


def choices(offers: Offers, view: View, game: Game[Any, Any]) -> list[WayToStart]:
    """Return the ways to start a game. The last used is first, by its own name if it has one."""
    layers: dict[str, Layer] = {"": {}}
    layers |= {each.name: each.rules for each in view.presets if each.game == game.id}
    last = layers.pop(LAST, {})
    first = next((name for name in layers if layers[name] == last), LAST)
    ways = [_choice(offers, game, *named) for named in ({first: last} | layers).items()]
    return view.reader.read(ways)


def _choice(offers: Offers, game: Game[Any, Any], name: str, layer: Layer) -> WayToStart:
    label = msg("Last used") if name == LAST else name
    try:
        return WayToStart(name, label, rule_form.differences(game, offers.rules(game, layer)))
    except MalformedError as error:
        return WayToStart(name, label, (), error.message)


def layer_of(view: View, game: Game[Any, Any], name: object) -> Layer:
    """Return the rules of the preset with that name, or none if no name is given."""
    if not name:
        return {}
    preset = presets.find(view.presets, game.id, str(name))
    if not preset:
        raise MissingError(msg("There is no preset {name}; choose another.", name=ids.quote(name)))
    return preset.rules


def blueprint(site: Site) -> Blueprint:
    pages, offers = Blueprint("house_rules", __name__), site.public.offers
    _add_changes(pages, site)

    @pages.get("/new/<game_id>")
    def form(game_id: str) -> str:
        game, view = _with_a_form(offers, game_id), site.controls().view
        listed = choices(offers, view, game)
        name = request.args.get("preset", listed[0].name)
        standard = "standard" in request.args
        layer = layer_of(view, game, name)
        try:
            rules, fault = game.rules() if standard else offers.rules(game, layer), ""
        except MalformedError as error:
            rules, fault = offers.rules(game), error.message
        return render_template(
            "rules_form.html",
            page="new",
            view=view,
            game=game,
            choices=listed,
            chosen=None if standard else name,
            name="" if standard or name == LAST else name,
            fault=view.reader.say(fault),
            sections=view.reader.read(rule_form.sections(game, rules)),
            changed=view.reader.read(rule_form.changed(game, rules)),
        )

    @pages.get("/rules", defaults={"game_id": None})
    @pages.get("/rules/<int:game_id>")
    def of_game(game_id: int | None) -> str:
        game_id = game_id or site.public.view.game_id
        if not game_id:
            raise MissingError(msg("No game has started; each past game's rules are in History."))
        game, rules = site.public.history.rules(game_id)
        has_form, caller = game in offers, site.controls().caller
        reader = Reader(language=site.controls().view.language)
        return render_template(
            "rules.html",
            page="rules",
            game_id=game_id,
            game=game,
            reader=reader,
            title=reader.say(game.title_under(rules)),
            sections=reader.read(rule_form.sections(game, rules)) if has_form else [],
            changed=reader.read(rule_form.changed(game, rules)) if has_form else [],
            rules=rules,
            is_host=caller.is_host,
        )

    return pages


def _add_changes(pages: Blueprint, site: Site) -> None:
    offers = site.public.offers

    def filled_in(body: RulesForm) -> tuple[str, Layer]:
        game = _with_a_form(offers, body.game)
        more = rule_fields.read_more(game, offers.catalogue, body.more)
        rules, reader = offers.rules(game), site.controls().view.reader
        texts = rule_fields.in_english(game, rules, body.rules, reader)
        layer = rule_fields.read(game, rules, texts, more)
        warning = letters.warning_about(layer)
        if warning and not body.confirmed:
            raise UnsureError(warning)
        return game.id, layer

    def start(body: RulesForm) -> StartWith:
        if body.rules or body.more:
            return StartWith(*filled_in(body))
        game = _with_a_form(offers, body.game)
        return StartWith(game.id, layer_of(site.public.view, game, body.name))

    def save(body: RulesForm) -> SavePreset:
        game_id, layer = filled_in(body)
        return SavePreset(Preset(game_id, _name(body.name), layer))

    def usual(body: RulesForm) -> MakeUsual:
        return MakeUsual(*filled_in(body))

    def delete(body: RulesForm) -> DeletePreset:
        return DeletePreset(body.game, _name(body.name))

    def route(command_of: Callable[[RulesForm], Command]) -> Response:
        host, body = site.host(), read_body(RulesForm)
        command = replace(command_of(body), version=body.version, confirmed=body.confirmed)
        return carry_out(site, host, command)

    changes: dict[str, Callable[[RulesForm], Command]] = {
        "/new": start,
        "/new/usual": usual,
        "/presets": save,
        "/presets/delete": delete,
    }
    for path, command_of in changes.items():
        pages.add_url_rule(path, path, partial(route, command_of), methods=["POST"])


def _with_a_form(offers: Offers, typed: str) -> Game[Any, Any]:
    return offers.find(
        ids.known(typed, [game.id for game in offers], msg("a game with house rules"))
    )


def _name(typed: object) -> str:
    if not typed:
        raise FieldError(msg("Give the preset a name first."), "name")
    try:
        return schema.convert({"name": typed}, Naming).name
    except UnfitError as error:
        raise FieldError(msg("The name {fault}", fault=error.fault), "name") from None
