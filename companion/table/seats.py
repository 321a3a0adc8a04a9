"""Taking, asking for and freeing seats.

Nobody gets a seat with lasting secrets on their own say while another device could be asked, and
nobody gets one without the whole table being told.
"""

from msgspec.structs import replace

from companion.engine import events
from companion.engine.actors import Holder, Person, device_of
from companion.engine.play import Play
from companion.errors import ForbiddenError, StaleError
from companion.storage import matches
from companion.table.draft import Command, Draft, require_unchanged, sentences
from companion.table.people import reseat
from companion.table.snapshot import Notice, Urgency
from companion.text.messages import capitalised, joined, msg, plural

_A_DEVICE = {
    "panel": msg("a panel"),
    "pad": msg("a pad"),
    "phone": msg("a phone"),
    "record": msg("a record"),
    "computer": msg("a computer"),
}
_ANOTHER_DEVICE = {
    "panel": msg("another panel"),
    "pad": msg("another pad"),
    "phone": msg("another phone"),
}


class Sit(Command, frozen=True):
    """Take free seats for the caller's device, or ask for those that need another's leave."""

    seats: tuple[str, ...]

    def carry_out(self, draft: Draft) -> None:
        play, who, seats = draft.play, draft.who, [draft.seat(seat) for seat in self.seats]
        for seat in seats:
            if draft.match.holders.get(seat, who) != who:
                raise StaleError(
                    msg("{who}'s seat is taken; the host can free it.", who=play.name(seat))
                )
        seats = _takeable(draft, seats)
        if not seats and self.seats:
            return
        with_secrets = [
            seat for seat in seats if not draft.view.holds(seat) and _is_guarded(draft, seat)
        ]
        _give(draft, seats, who)
        device, names = _A_DEVICE[device_of(who)], joined(", ", map(play.name, seats))
        draft.note(msg("Seated at {device}: {who}.", device=device, who=names))
        told = draft.now.notice
        if told and told.frees in seats:
            draft.now = replace(draft.now, notice=None)
        _tell_who_can_see(draft, with_secrets, who)


class ClaimSeat(Command, frozen=True):
    """Ask for a seat that another device has. The host or its holder must agree."""

    seat: str

    def carry_out(self, draft: Draft) -> None:
        seat = next(each for each in draft.view.seats if each.id == draft.seat(self.seat))
        if seat.yours or not seat.holder:
            Sit((seat.id,)).carry_out(draft)
        elif _is_guarded(draft, seat.id):
            if _takeable(draft, [seat.id]):
                _move(draft, seat.id, draft.who)
        elif draft.caller.is_host or seat.lent:
            if not (seat.lent or seat.offline or seat.holder == "computer"):
                # Its player is there, and nobody else is asked.
                device, name = _A_DEVICE[seat.holder], draft.play.name(seat.id)
                draft.costs.append(
                    msg("This takes {who}'s seat from {device}.", who=name, device=device)
                )
            _move(draft, seat.id, draft.who)
        else:
            _ask_for(draft, seat.id, for_secrets=False)


class Settle(Command, frozen=True):
    """Agree to a claim, or turn it down. Whoever made it can only withdraw it."""

    seat: str
    agree: bool

    def carry_out(self, draft: Draft) -> None:
        seat, claims = draft.seat(self.seat), draft.match.claims
        claim, gone = claims.get(seat), msg("That seat is no longer being asked for; look again.")
        if not claim:
            raise StaleError(gone)
        require_unchanged(self.was, claim.mark, gone)
        withdrawn = claim.by == draft.who and not self.agree
        may_agree = any(each.may_agree for each in draft.view.claimants if each.seat.id == seat)
        if not (draft.caller.is_host or may_agree or withdrawn):
            raise ForbiddenError(msg("Only the host or a seat's holder can let it go."))
        draft.record(events.Claimed({at: each for at, each in claims.items() if at != seat}))
        if self.agree:
            _grant(draft, seat, claim)
        elif not withdrawn:
            draft.tell(msg("{who}'s seat stays where it is.", who=draft.play.name(seat)))


class Free(Command, frozen=True):
    """Take a seat from its holder. If a device has asked for it, that device gets it."""

    seat: str

    def carry_out(self, draft: Draft) -> None:
        seat, holders = draft.seat(self.seat), draft.match.holders
        if not (draft.caller.is_host or draft.view.holds(seat)):
            raise ForbiddenError(msg("Only the host or a seat's holder can free it."))
        claim = draft.match.claims.get(seat)
        if claim:
            _grant(draft, seat, claim)
        elif seat in holders:
            cost = _warn_of_sealed(draft, seat)
            reseat(draft, {each: holder for each, holder in holders.items() if each != seat})
            draft.tell(sentences(msg("{who}'s seat is free.", who=draft.play.name(seat)), cost))
            assert draft.now.notice
            draft.now = replace(draft.now, notice=replace(draft.now.notice, frees=seat))


def _is_guarded(draft: Draft, seat: str) -> bool:
    """Say whether the seat has lasting secrets, or Redo could bring some back."""
    play, match = draft.play, draft.match
    is_new = seat not in match.last_holders
    if _has_secrets(play, seat, is_new):
        return True
    looked_at = match.moves
    for undone in match.undone:
        moves = undone.timeline.moves
        if looked_at.shared(moves) == len(moves):
            continue
        redone, looked_at = matches.restored(play, match, moves), moves
        for length in range(match.moves.shared(moves), len(redone.moves)):
            if _has_secrets(redone.until(length + 1), seat, is_new):
                return True
    return False


def _has_secrets(play: Play, seat: str, is_new: bool) -> bool:
    """Say whether a seat has lasting secrets. A new one has none until something secret happens."""
    has_happened = any(each.needed or each.running for each in play.secrets.values())
    is_there = seat in play.public.scene.names
    return (has_happened or not is_new) and is_there and play.game.keeps_secrets(play.state, seat)


def _needs_leave(draft: Draft, seats: list[str]) -> list[str]:
    """Return those of the seats that the caller may have only once another device agrees.

    Where their secrets call for that but no other device is there, the caller confirms instead.
    """
    guarded = [
        seat
        for seat in seats
        if draft.match.last_holders.get(seat) != draft.who and _is_guarded(draft, seat)
    ]
    if not guarded or _another_can_agree(draft):
        return guarded
    cost = msg(
        "You will see {who}'s secrets, and everyone is told.", who=draft.play.name(guarded[0])
    )
    if guarded[1:]:
        cost = plural(
            "You will see {n} seat's secrets, and everyone is told.",
            "You will see {n} seats' secrets, and everyone is told.",
            len(guarded),
        )
    draft.costs.append(cost)
    return []


def _another_can_agree(draft: Draft) -> bool:
    """Say whether a host or a player is there, on another device than the caller's."""
    hosts, seated = draft.journal.tokens(), draft.match.holders.values()
    for device, fault in draft.now.faults.items():
        if isinstance(device, Person) and fault is None and device != draft.who:
            is_host = device.device == "panel" or (
                device.device == "phone" and hosts.get(device.id)
            )
            if is_host or device in seated:
                return True
    return False


def _takeable(draft: Draft, seats: list[str]) -> list[str]:
    """Return the seats that the caller may have at once, and ask for the others in their name."""
    waiting = _needs_leave(draft, seats)
    for seat in waiting:
        _ask_for(draft, seat, for_secrets=True)
    return [seat for seat in seats if seat not in waiting]


def _ask_for(draft: Draft, seat: str, for_secrets: bool) -> None:
    claim = events.Claim(draft.who, draft.before.version, for_secrets)
    draft.record(events.Claimed(draft.match.claims | {seat: claim}))
    device, name = capitalised(_A_DEVICE[device_of(draft.who)]), draft.play.name(seat)
    draft.note(msg("{device} asks for {who}'s seat.", device=device, who=name))


def _grant(draft: Draft, seat: str, claim: events.Claim) -> None:
    """Give a seat to the device that asked for it, unless that is giving itself leave."""
    if claim.by == draft.who and _needs_leave(draft, [seat]):
        raise ForbiddenError(
            msg("{who}'s seat has secrets; agree on another device.", who=draft.play.name(seat))
        )
    _move(draft, seat, claim.by)


def _tell_who_can_see(draft: Draft, seats: list[str], to: Holder, first: str = "") -> None:
    """Tell every screen, and the story for good, which device has got those seats' secrets."""
    if not seats:
        return
    play, device = draft.play, capitalised(_A_DEVICE[device_of(to)])
    own = [each for each in play.public.scene.names if draft.match.holders.get(each) == to]
    others = joined(", ", [play.name(each) for each in own if each not in seats])
    if others:
        device = msg("{device} that also plays {who}", device=device, who=others)
    whose = joined(", ", [msg("{who}'s", who=play.name(seat)) for seat in seats])
    line = msg("{device} can now see {whose} secrets.", device=device, whose=whose)
    draft.record(events.Remarked(line, lasting=True))
    notice = Notice(draft.version, sentences(first, line), Urgency.PASSING)
    draft.now = replace(draft.now, notice=notice)


def _give(draft: Draft, seats: list[str], who: Holder) -> None:
    # A seat that they took before the set-up left it out must not come back to them.
    holders = {
        seat: holder
        for seat, holder in draft.match.holders.items()
        if holder != who or seat in draft.play.public.scene.names
    }
    reseat(draft, holders | dict.fromkeys(seats, who))


def _move(draft: Draft, seat: str, to: Holder) -> None:
    cost, device = _warn_of_sealed(draft, seat), device_of(to)
    old, is_guarded = draft.match.holders.get(seat), _is_guarded(draft, seat)
    nouns = _ANOTHER_DEVICE if old and device == device_of(old) else _A_DEVICE
    _give(draft, [seat], to)
    moved = msg("{who} has moved to {device}.", who=draft.play.name(seat), device=nouns[device])
    if is_guarded:
        _tell_who_can_see(draft, [seat], to, first=cost)
    else:
        draft.tell(sentences(moved, cost))


def _warn_of_sealed(draft: Draft, seat: str) -> str:
    cost = draft.now.cost_of_moving(seat)
    if cost:
        draft.costs.append(cost)
    return cost


def tell_who_is_left_out(draft: Draft) -> None:
    """Tell of anybody whose only seat an answer to the set-up has just done away with."""
    old, new = draft.before.play, draft.play.public.scene.names
    holders = draft.match.holders
    still_seated = [holder for seat, holder in holders.items() if seat in new]
    names, devices = [], set()
    for seat, holder in holders.items():
        if holder not in still_seated and old and seat in old.public.scene.names:
            names.append(old.name(seat))
            devices.add(holder)
    if not names:
        return
    if names[1:]:
        draft.tell(msg("{who} are not in this game. Take other seats.", who=joined(", ", names)))
    else:
        draft.tell(msg("{who} is not in this game. Take another seat.", who=names[0]))
    assert draft.now.notice
    draft.now = replace(draft.now, notice=replace(draft.now.notice, only_to=frozenset(devices)))


def free_ended_tokens(draft: Draft) -> None:
    """Free the seats, and drop the claims, of every phone whose token has ended."""
    tokens, match = draft.journal.tokens(), draft.match

    def lives(holder: Holder) -> bool:
        return not (isinstance(holder, Person) and holder.device == "phone") or holder.id in tokens

    if not all(lives(claim.by) for claim in match.claims.values()):
        draft.record(events.Claimed({s: c for s, c in match.claims.items() if lives(c.by)}))
    if not all(map(lives, match.holders.values())):
        reseat(draft, {seat: each for seat, each in match.holders.items() if lives(each)})
