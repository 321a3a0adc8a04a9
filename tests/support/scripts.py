"""Openings that many tests share, as "seat=answer" steps."""

from companion.games.finale.cards import HEROES

OWN_BOARD = "table=own saruman=neither"
HARMLESS_TURN = "gandalf=0/3 gandalf=no-crush saruman=0/3 saruman=no-crush"


def preparation(seat, hero, skills=(), strength=None, corruption=0):
    sheet = HEROES[hero]
    stats = (sheet.fortitude, strength or sheet.strength, sheet.agility, sheet.wisdom)
    answers = (hero, *stats, corruption, len(skills), *skills, sheet.agility)
    return " ".join(f"{seat}={answer}" for answer in answers)


def finale(*heroes, avatar="ringwraiths", shadow=12, skills=(), **options):
    """Up to the first round. The first hero has the skills, and nobody has agility's bonus."""
    steps = [f"table=cards table={len(heroes)} table=heroes hero1=no"]
    for number, hero in enumerate(heroes, start=1):
        steps.append(preparation(f"hero{number}", hero, skills if number == 1 else (), **options))
    return " ".join([*steps, f"sauron={avatar} sauron={shadow}"])
