"""What the Duel asks, and which of the answers are secret."""

from functools import lru_cache

from companion.engine.game import Sealed
from companion.engine.questions import TABLE, Option, Question, numbers
from companion.games.duel import board, strikes
from companion.games.duel.rules import COMPASS, GANDALF, NAMES, WIZARDS, Defence, opponent
from companion.games.duel.state import Duel
from companion.text.messages import joined, msg, sense

BOARD = Question(
    TABLE,
    "board",
    msg("Which board? The computer needs the printed one."),
    (
        Option("own", msg("Our own"), msg("any hex board")),
        Option("tracked", msg("Printed"), msg("with a map")),
    ),
    rematch=True,
    topic=msg("choice of board"),
)
WIZARD_OPTIONS = tuple(Option(wizard, NAMES[wizard]) for wizard in WIZARDS)
PALANTIR = (Option("neither", msg("Neither")), *WIZARD_OPTIONS, Option("both", msg("Both")))
STAY = Option("stay", msg("Stay"))
DIE = numbers(1, 6)
SPELL_PROMPTS = {
    "attack": msg("Which attack (Push/Crush)?"),
    "hint": msg("Show an attack that you did NOT choose."),
    "defence": msg("Which defence?"),
}
SPELL_TOPICS = {"attack": msg("attack"), "hint": msg("hint"), "defence": msg("defence")}
BLOCKED = (Option("no", msg("Not stopped")), Option("yes", msg("Stopped")))


def questions(duel: Duel) -> tuple[Question, ...]:
    if duel.winner:
        return ()
    match duel.step:
        case "board":
            return (BOARD,)
        case "roll":
            return tuple(_roll(duel, wizard) for wizard in WIZARDS if wizard not in duel.rolls)
        case "move":
            return (_move(duel) if duel.hexes else _palantir(duel),)
        case "select":
            asks = ((wizard, _next_ask(duel, wizard)) for wizard in WIZARDS)
            return tuple(_spell(duel, wizard, ask) for wizard, ask in asks if ask)
        case "execute":
            return (_push(duel),)


def sealed(duel: Duel) -> tuple[Sealed, ...]:
    """Return the spells chosen so far. An attack is locked once its wizard has given a hint."""
    return tuple(
        Sealed(wizard, ask, locked=ask == "attack" and (wizard, "hint") in duel.choices)
        for wizard, ask in duel.choices
        if ask != "hint"
    )


def direction(step: str, wizard: str, note: str = "", warning: bool = False) -> Option:
    """Return a step as an option, with its bearing from that wizard's chair.

    Gandalf sits to the south of the board and Saruman to the north.
    """
    bearing = 60 * list(board.STEPS).index(step) + (0 if wizard == GANDALF else 180)
    return Option(step, COMPASS[step], note, warning, bearing % 360)


def _roll(duel: Duel, wizard: str) -> Question:
    die = duel.turn if duel.rules.dice == "auto" else None
    return Question(
        wizard,
        "roll",
        msg("Roll a die for priority. What does it show?"),
        DIE,
        die=die,
        topic=sense("that is rolled", "die"),
    )


def _palantir(duel: Duel) -> Question:
    prompt = msg("You may move 1 hex. Then who is next to the Palantír?")
    return Question(
        duel.priority,
        "palantir",
        prompt,
        PALANTIR,
        suggested=duel.palantir,
        topic=msg("answer about the Palantír"),
    )


def _move(duel: Duel) -> Question:
    mover = duel.priority
    steps = board.moves(duel.hexes[mover], duel.hexes[opponent(mover)], duel.rules.radius)
    options = (STAY, *(direction(step, mover) for step in steps))
    return Question(
        mover, "move", msg("Step or stay?"), options, topic=sense("a move of one hex", "step")
    )


def _next_ask(duel: Duel, wizard: str) -> str | None:
    """Return what a wizard must choose next, or None if they have finished or must wait."""
    if (wizard, "attack") not in duel.choices:
        return "attack"
    if duel.seer and not duel.hint:
        return None if wizard == duel.seer else "hint"
    return None if (wizard, "defence") in duel.choices else "defence"


def _spell(duel: Duel, wizard: str, ask: str) -> Question:
    prompt, topic = _spell_prompt(duel, wizard, ask), SPELL_TOPICS[ask]
    if ask == "defence":
        options = _defence_options(duel.rules.defences)
        reveals = (opponent(wizard), "defence") in duel.choices
    else:
        chosen = duel.choices.get((wizard, "attack"))
        attacks = [attack for attack in duel.rules.attacks if attack.id != chosen]
        options = tuple(Option(attack.id, attack.id, attack.word) for attack in attacks)
        reveals = ask == "hint"
    return Question(wizard, ask, prompt, options, private=True, reveals=reveals, topic=topic)


def _spell_prompt(duel: Duel, wizard: str, ask: str) -> str:
    """Return the prompt for a spell, followed for a seer by the hint that they were given."""
    prompt = SPELL_PROMPTS[ask]
    if duel.hint and wizard == duel.seer:
        return joined(" ", [prompt, not_casting(opponent(wizard), duel.hint)])
    return prompt


def not_casting(wizard: str, hint: str) -> str:
    """Return a wizard's hint as a sentence."""
    return msg("{who} is not casting {hint}.", who=NAMES[wizard], hint=hint)


@lru_cache(maxsize=4)  # since the same ones are offered on every turn
def _defence_options(defences: tuple[Defence, ...]) -> tuple[Option, ...]:
    options = []
    for defence in defences:
        push, crush = _stopped(defence.push), _stopped(defence.crush)
        options.append(
            Option(defence.id, defence.name, msg("stops {push}/{crush}", push=push, crush=crush))
        )
    return tuple(options)


def _stopped(points: int | str) -> int | str:
    return msg("all") if points == "all" else points


def _push(duel: Duel) -> Question:
    strike = strikes.current(duel)
    attacker, target = strike.attacker, strike.target
    if not duel.hexes:
        prompt = msg(
            "Did the wall or stand stop {target} in that push of {push}?",
            target=NAMES[target],
            push=strike.push,
        )
        return Question(attacker, "blocked", prompt, BLOCKED, topic=msg("push"), stake=strike.push)
    options = []
    for step in board.steps_behind(duel.hexes[attacker], duel.hexes[target]):
        _, slams = board.slide(duel.hexes[target], step, strike.push, duel.rules.radius)
        options.append(direction(step, attacker, msg("slam") if slams else ""))
    prompt = msg("Push {push}: which way?", push=strike.push)
    return Question(attacker, "push", prompt, tuple(options), topic=msg("push"), stake=strike.push)
