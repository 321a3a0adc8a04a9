"""Putting a question on the keys, and keeping its answer out of sight."""

from msgspec.structs import replace

from companion.devices.port import SOFT_KEYS, WIDTH, Key
from companion.engine.past.labels import LastWord
from companion.engine.questions import TABLE, Option, Question, option_for
from companion.panel import keytree
from companion.panel.draw.canvas import Box, first_that_fits, shortened
from companion.panel.draw.fonts import SMALL
from companion.panel.draw.screens import Banner, Choice, Flanked, Screen
from companion.panel.face import face_of
from companion.panel.memory import Chosen, Entered, remember
from companion.panel.page import Page, Sight, SoftKey, back
from companion.panel.pages import orders, secrets, undo, veils
from companion.panel.pages.lists import Acts, picker, private_keys, public_keys
from companion.table.answers import GiveAnswer
from companion.table.set_up import SetUp
from companion.table.view import Asked
from companion.text.messages import capitalised, initials, joined, msg, sense

CONFIRM_SECONDS = 2.0
ENTERED_SECONDS = 5.0
SECOND_THOUGHTS = 2.0  # before an answer that sets off a reveal is sent
OTHER_SEAT = Option("", msg("Other seat"), aside=True)


def question_page(sight: Sight, asked: Asked, way_back: SoftKey, others: list[str]) -> Page:
    """Put a question on the keys. `others` are the seats that could be asked instead."""
    if asked.question.seat == TABLE:
        asked = sight.view.set_up or asked
    question = asked.question
    if question.among and all(seat.yours for seat in sight.view.seats):
        question = replace(question, among=())  # nobody else can take one, so the rest close up
    switch = bool(others and question.repeats)

    def pick(option: Option) -> Acts:
        if switch and option.value == OTHER_SEAT.value:
            return (remember(focus=others[0]),)
        return _choose(sight, asked, option)

    if question.veiled:
        about_veil = asked.id, switch
        level = veils.veiled(
            sight, question.seat, about_veil, question.options, question.veiled, pick
        )
        covered = Choice(sight.view.name(question.seat), question.prompt, level.progress)
        way_back = level.step_back or way_back
        return Page(f"ask {question.ask}", covered, level.keys, way_back, asked.id)
    if question.private:
        tree = private_keys(sight, question.options, asked.id)
    else:
        quick = () if question.suggested is None else (question.suggested,)
        options = question.among or question.options
        options = (*options, OTHER_SEAT) if switch else options
        tree = public_keys(sight, options, quick, suggested=True)
    if question.among:
        reader, trail = sight.view.reader, sight.memory.pressed((asked.id, switch))
        tree = keytree.only(
            tree, keytree.finished(question.options, reader), trail, reader.language
        )
    keys, step_back = picker(sight, (asked.id, switch), tree, pick)
    if question.repeats:
        keys = {key: soft._replace(once=True) for key, soft in keys.items()}
    peek = secrets.peek_key(sight, question.seat, sense("keep the key pressed", "hold"))
    if peek and question.private and not step_back:
        keys |= dict.fromkeys([key for key in SOFT_KEYS if key not in keys][:1], peek)
    about = (question.seat, question.ask) if question.repeats else asked.id
    screen = _screen(sight, question, deep=bool(step_back))
    page = Page(f"ask {question.ask}", screen, keys, step_back or way_back, about)
    if step_back and isinstance(screen, Choice) and not isinstance(question.options[0].value, int):
        return replace(page, screen=screen.making_room(page.labels))
    return page


def is_under_way(sight: Sight, asked: Asked) -> bool:
    """Say whether the first of an answer's presses has been made."""
    return any(sight.memory.pressed((asked.id, switch)) for switch in (False, True))


def _screen(sight: Sight, question: Question, deep: bool) -> Screen:
    state, name = sight.view.state, sight.view.name(question.seat)
    assert state
    face = face_of(sight)
    picture = face.picture(state, question.seat, question.ask)
    entered = _receipt(_entered(sight, question))
    if picture and not (deep and question.repeats):
        return Flanked(name, entered or question.prompt, picture)
    corner = entered or face.headline(state, question.seat)
    sealed = _just_sealed(sight)
    if sealed and sealed.question.seat == question.seat and question.private:
        corner = msg("{what} sealed", what=sealed.question.noun)
        corner = corner if SMALL.width(sight.say(corner)) <= WIDTH // 2 + 8 else msg("Sealed")
    numeric = isinstance(question.options[0].value, int)
    prompt = question.prompt
    if question.anonymous:
        # The voters come first, since it is the end of a long prompt that is cut short.
        prompt, corner = joined(" ", [_who_votes(sight, question), prompt]), msg("Anonymous")
    return Choice(name, prompt if numeric or not deep else _brief(sight, question), corner)


def _who_votes(sight: Sight, question: Question) -> str:
    """Say who is voting, and what that leaves of the secret."""
    view = sight.view
    others = [view.name(seat) for seat in question.voters if seat != question.seat]
    if not others:
        return msg("Alone, you are not counted.")
    if len(others) == 1:
        return msg("{other} will know your vote.", other=others[0])
    if len(question.voters) == len(view.seats):
        return msg("All {n} are voting.", n=len(question.voters))
    return msg("Voting with {others}.", others=joined(", ", map(initials, others)))


def still_asking(sight: Sight, page: Page, asked: Asked) -> Page:
    """Name the question in the header, if orders or keys have taken the place of its prompt."""
    screen, question = page.screen, asked.question
    if not isinstance(screen, Choice) or screen.prompt:
        return page
    if screen.corner and question.ask in face_of(sight).plain_asks:
        return page
    room = WIDTH - SMALL.width(screen.title) - 10
    forms = _brief(sight, question), msg("{what}?", what=capitalised(question.noun))
    (last_word,) = LastWord("", sight.say(question.noun)).cut()
    briefest = msg("{what}?", what=capitalised(last_word))
    corner = first_that_fits(Box(0, 0, room, SMALL.height), map(sight.say, (*forms, briefest)))
    return replace(
        page, screen=replace(screen, corner=corner or shortened(sight.say(forms[1]), room))
    )


def _brief(sight: Sight, question: Question) -> str:
    """Return the question in one line, for a screen whose keys or orders need the room."""
    prompt = face_of(sight).brief_prompts.get(question.ask, question.prompt)
    if SMALL.width(sight.say(prompt)) <= WIDTH:
        return prompt
    return shortened(sight.say(msg("{what}?", what=capitalised(question.noun))), WIDTH)


def _entered(sight: Sight, question: Question) -> tuple[Option, ...]:
    """Return the answers that have just been given here to a question that repeats."""
    entered = sight.memory.entered
    if not (entered and question.repeats and entered.seat == question.seat):
        return ()
    return entered.options if sight.memory.now < entered.until else ()


def _receipt(entered: tuple[Option, ...]) -> str:
    if not entered:
        return ""
    numbers = [option.value for option in entered if isinstance(option.value, int)]
    if len(numbers) == len(entered) > 1:
        return msg("Sum {sum}, last {last}", last=entered[-1].label, sum=sum(numbers))
    return msg("Entered {answer}", answer=entered[-1].label)


def _choose(sight: Sight, asked: Asked, option: Option) -> Acts:
    question, now = asked.question, sight.memory.now
    if asked == sight.view.set_up:
        assert not isinstance(option.value, tuple)
        return (SetUp(asked.id, option.value),)
    chosen = Chosen(
        asked.id, question, option, now + CONFIRM_SECONDS, orders.seen_version(sight, question.seat)
    )
    if question.private and (question.reveals or option.announced):
        return (remember(unsent=chosen._replace(until=now + SECOND_THOUGHTS)),)
    # Whoever has the panel keeps it, but the table stands in for one answer only.
    keeps = sight.view.holds(question.seat) and (question.private or question.repeats)
    entered = Entered(question.seat, (*_entered(sight, question), option), now + ENTERED_SECONDS)
    after = remember(
        sealed=chosen if question.private else None,
        entered=entered if question.repeats and not question.private else None,
        focus=question.seat if keeps else None,
    )
    return _answer(chosen), after


def _answer(chosen: Chosen) -> GiveAnswer:
    assert not isinstance(chosen.option.value, tuple)
    return GiveAnswer(chosen.question_id, chosen.option.value, seen=chosen.seen)


def due(sight: Sight) -> Acts:
    """Return what must now be done about an answer that waits for second thoughts."""
    chosen = sight.memory.unsent
    if not chosen:
        return ()
    if all(asked.id != chosen.question_id for asked in sight.view.questions):
        return (remember(unsent=None),)
    if sight.memory.now < chosen.until:
        return ()
    return remember(unsent=None, sealed=None, focus=chosen.question.seat), _answer(chosen)


def second_thoughts_page(sight: Sight) -> Page | None:
    """Give a moment to change an answer that will set off a reveal."""
    chosen = sight.memory.unsent
    if not chosen:
        return None
    fate = msg("Only totals will show") if chosen.question.anonymous else msg("Shown in 2 seconds:")
    screen = Banner(_echo(sight, chosen), fate, footer=(msg("Back changes it"),))
    return Page(
        "second thoughts", screen, back=back(remember(unsent=None)), about=chosen.question_id
    )


def sealed_page(sight: Sight) -> Page | None:
    """Confirm a secret answer briefly, unless the seat's next question will say it."""
    chosen = _just_sealed(sight)
    if not chosen or not sight.view.state:
        return None
    seat = chosen.question.seat
    if any(asked.question.seat == seat for asked in sight.view.questions):
        return None
    footer = (msg("Back changes it"),) if sight.view.back(seat) else ()
    screen = Banner(face_of(sight).sealing(chosen.question.ask), footer=footer)
    peek = None if secrets.is_shared(sight) else secrets.peek_key(sight, seat)
    keys = {Key.BOTTOM_LEFT: peek} if peek else {}
    change = undo.back_key(sight, seat)
    change = change._replace(acts=(*change.acts, remember(focus=seat)))
    return Page("sealed", screen, keys, change, about=chosen.question_id)


def _echo(sight: Sight, chosen: Chosen) -> str:
    """Return what to call an answer that is about to show. Behind a shut gate, it has no name."""
    if chosen.question.anonymous:
        return msg("Your vote")
    is_covered = secrets.is_shared(sight) or chosen.question.veiled
    if is_covered:
        return msg("Your choice")
    asked = next((each for each in sight.view.questions if each.id == chosen.question_id), None)
    option = asked and option_for(asked.question.options, chosen.option.value)
    return (option or chosen.option).label


def _just_sealed(sight: Sight) -> Chosen | None:
    chosen = sight.memory.sealed
    if not chosen or sight.memory.now >= chosen.until:
        return None
    return chosen if any(each.option == chosen.option for each in sight.view.secrets) else None
