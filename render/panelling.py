"""Opening and closing the panels, and the controls of the small ones."""

from collections.abc import Callable

from domain.body.commands import Rest
from domain.commands import Choose, WaitUntil
from domain.shapes import HOUR_SECONDS
from render import keys, words
from render.lookout import Lookout
from render.timekeeping import Timekeeper
from render.town.packing import Packer
from render.town.talk import open_panel
from render.town.trading import do_in_shop
from render.ui.canvas import Canvas
from render.ui.help import help_pages
from render.ui.journal import tabs_of
from render.ui.menus import BODY_TAB, MOST_HOURS, ON_THE_GROUND, TASKS, Action, Menus, Panel
from render.wilds.panels import PANELS
from replay.playhead import Playhead

_LEAF_ROWS = 5


class Panels:
    def __init__(
        self,
        playhead: Playhead,
        lookout: Lookout,
        menus: Menus,
        timekeeper: Timekeeper,
        again: Callable[[Action], None],
    ) -> None:
        """`again` carries out an action that another stands for."""
        self._playhead, self._lookout, self._menus = playhead, lookout, menus
        self._branches, self._again = timekeeper.branches, again
        self.packer = Packer(playhead, menus)

    @property
    def open(self) -> Panel | None:
        moment = self._lookout.framed(self._playhead.moment)[0]
        return open_panel(moment.content, moment.cells, self._menus)

    @property
    def situation(self) -> keys.Situation:
        playhead = self._playhead
        return keys.situation(playhead.moment.content, self._menus, playhead.timeline.readonly)

    def do_anywhere(self, action: Action) -> bool:
        menus = self._menus
        match action:
            case Action("journal", tab):
                if menus.panel == "journal" and tab not in (menus.tab, TASKS):
                    menus.panel = None
                menus.tab = tab
                menus.toggle("journal")
            case Action("escape" | "close") if not self.open and (
                menus.inspector.open or menus.lanes
            ):
                menus.inspector.open = menus.lanes = False
            case Action("dismiss", seq):
                menus.dismissed = seq
            case Action("help"):
                menus.toggle("help")
            case Action("branches"):
                menus.toggle("branches", self._branches()[1])
            case Action("wait"):
                menus.ask_hours(None, 1)
            case Action("bag" | "character" as name):
                self.packer.open("bag" if name == "bag" else "worn")
            case Action("hotbar", number) if self.open != "bag":
                self.packer.use_hotbar(number)
            case Action("panel", _, name):
                menus.toggle(next(panel for panel in PANELS if panel == name))
                menus.quantity, menus.map_pan = 1, (0, 0)
            case Action("profile"):
                menus.profile = not menus.profile
            case Action("console"):
                menus.toggle("console")
            case Action("languages"):
                menus.toggle("languages", self._languages()[1])
            case Action("next_language"):
                self._speak(self._languages()[1] + 1)
            case _:
                return False
        return True

    def do_within(self, action: Action, canvas: Canvas | None) -> None:
        if (panel := self.open) == "bag":
            self.packer.do(action, canvas)
        elif panel == "shop":
            do_in_shop(self._playhead, self._menus, action)
        elif panel and panel in PANELS:
            PANELS[panel](self._playhead, self._menus, action)
        else:
            self._do_in_panel(action)

    def _do_in_panel(self, action: Action) -> None:
        menus = self._menus
        match menus.panel, action:
            case "journal", Action("confirm") if menus.tab == BODY_TAB:
                menus.panel = None
                self._playhead.act(Rest())
            case "journal", Action("sleep") if menus.tab == BODY_TAB:
                menus.ask_hours(ON_THE_GROUND, 1)
            case "hours", Action("confirm") if menus.sleep_choice == ON_THE_GROUND:
                menus.panel = None
                self._playhead.act(Rest(menus.hours))
            case "hours", Action("confirm"):
                menus.panel = None
                wake = (
                    int(self._lookout.framed(self._playhead.moment)[1].story_seconds)
                    + menus.hours * HOUR_SECONDS
                )
                choice = menus.sleep_choice
                self._playhead.act(Choose(choice, hours=menus.hours) if choice else WaitUntil(wake))
            case "hours", Action("hours", hours):
                menus.hours = hours
            case "hours", Action("across" | "down" | "wheel" as name, way):
                more = way if name == "across" else -way
                menus.hours = max(1, min(menus.hours + more, MOST_HOURS))
            case "branches", Action("confirm"):
                self._again(Action("branch", menus.row))
            case "branches", Action("down" | "across" | "wheel", way):
                menus.row = (menus.row + way) % len(self._branches()[0])
            case "branches", Action("leaf", way):
                menus.row = max(0, min(menus.row + way * _LEAF_ROWS, len(self._branches()[0]) - 1))
            case "branches", Action("rename_row" | "delete_row" as name):
                self._again(Action(name.removesuffix("_row"), text=self._branches()[0][menus.row]))
            case "languages", Action("down" | "across" | "wheel", way):
                menus.row = (menus.row + way) % len(self._languages()[0])
            case "languages", Action("confirm" | "language" as name, index):
                menus.panel = None
                self._speak(menus.row if name == "confirm" else index)
            case "help", Action("tab", page):
                menus.row = page
            case "help", Action("across", way):
                menus.row = (menus.row + way) % len(help_pages(self.situation))
            case "journal", Action("tab", tab):
                menus.tab, menus.row = tab, 0
            case "journal", Action("across", way):
                tabs = tabs_of(self._playhead.moment.content)
                menus.tab, menus.row = (menus.tab + way) % len(tabs), 0
            case "journal", Action("down" | "wheel" | "leaf" as name, way):
                menus.row += way * {"down": 1, "wheel": 3, "leaf": 2 * _LEAF_ROWS}[name]
            case _, Action("close" | "confirm"):
                menus.panel = None

    def _languages(self) -> tuple[tuple[str, ...], int]:
        """Those on offer, and which is spoken: the first, if the pack has it no longer."""
        tags, spoken = words.offered(self._playhead.moment.content), words.language()
        return tags, tags.index(spoken) if spoken in tags else 0

    def _speak(self, index: int) -> None:
        tags = self._languages()[0]
        words.speak(tags[index % len(tags)], self._playhead.moment.content)
