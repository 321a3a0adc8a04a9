"""A tracker on a panel: its scoreboard, its counters, its tools and their results."""

from companion.games.tracker.panel import news, places, play, tools
from companion.games.tracker.panel.scoreboard import Scoreboard


class TrackerFace(Scoreboard):
    """The scoreboard, with the pages that a tracker has for itself."""

    resting_asks = ("next",)
    news_page = staticmethod(news.page)
    play_page = staticmethod(play.page)
    own_keys = staticmethod(play.own_keys)
    ending = staticmethod(places.ending)
    notes = staticmethod(places.notes)
    menu_keys = staticmethod(tools.menu_keys)


FACE = TrackerFace()
