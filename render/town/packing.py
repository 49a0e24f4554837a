"""The controls of the bag's panel and of the hotbar."""

from typing import cast

from domain.commands import CloseDialogue, Command, Container, Drop, MoveItem, Use
from domain.shapes import Tile
from domain.things.cells import HOTBAR
from domain.things.slots import stacks_in
from render.town.belongings import COLUMNS, LOOSE, ROWS, Shelf, Stack, main_verb, shelves
from render.town.talk import is_bare_chest
from render.ui.canvas import Canvas
from render.ui.menus import Action, Menus, Slot
from replay.playhead import Playhead

_SIDEWAYS_COST = 3


class Packer:
    def __init__(self, playhead: Playhead, menus: Menus) -> None:
        self._playhead = playhead
        self._menus = menus
        self._state = menus.packing

    def open(self, container: str) -> None:
        """Or close it, if it is open."""
        self._menus.toggle("bag")
        self._select(Slot(container, 0))

    def use_hotbar(self, number: int) -> None:
        if number in stacks_in(self._playhead.moment.cells, HOTBAR):
            self._playhead.act(Use("hotbar", number))

    def do(self, action: Action, canvas: Canvas | None) -> None:
        state, moment = self._state, self._playhead.moment
        match action:
            case Action("close") if state.lifted:
                state.lifted = None
            case Action("close"):
                self._menus.panel = None
                if is_bare_chest(moment.content, moment.cells):
                    self._playhead.act(CloseDialogue())
            case Action("across", way) if canvas:
                self._step(canvas, (way, 0))
            case Action("down", way) if canvas:
                self._step(canvas, (0, way))
            case Action("scroll", way, name):
                state.tops[name] = state.tops.get(name, 0) + way
            case Action("leaf", way):
                state.tops["scores"] = state.tops.get("scores", 0) + way
            case Action("slot", number, container):
                state.cursor = Slot(container, number)
                if state.lifted:
                    self._put(state.cursor)
                else:
                    self._lift(half=self._menus.shift, dragged=True)
            case Action("use_slot", number, container):
                state.cursor, state.lifted = Slot(container, number), None
                self._use()
            case Action("confirm" | "lift" | "split") if state.lifted:
                self._put(state.cursor)
            case Action("confirm"):
                self._use()
            case Action("lift" | "split" as name):
                self._lift(half=name == "split")
            case Action("hotbar" | "drop" as name, number):
                if not state.lifted:
                    self._lift()
                self._put(Slot("hotbar", number) if name == "hotbar" else None)

    def release(self, over: Action | None) -> None:
        """The mouse button is let go. Outside the panel, that drops what was dragged."""
        state = self._state
        if not (state.lifted and state.dragged):
            return
        if over and over.name == "slot":
            state.cursor = Slot(over.text, over.value)
            self._put(state.cursor)
        elif over == Action("close"):
            self._put(None)
        state.lifted = None

    def _shelves(self) -> dict[str, Shelf]:
        return shelves(self._playhead.moment.content, self._playhead.moment.cells)

    def _stack(self, slot: Slot) -> Stack | None:
        shelf = self._shelves().get(slot.container)
        return shelf.stacks.get(slot.number) if shelf and slot.container != LOOSE else None

    def _lift(self, *, half: bool = False, dragged: bool = False) -> None:
        state = self._state
        if self._stack(state.cursor):
            state.lifted, state.half, state.dragged = state.cursor, half, dragged

    def _put(self, to: Slot | None) -> None:
        """With no slot, on the ground."""
        source, self._state.lifted = self._state.lifted, None
        stack = source and self._stack(source)
        if not (source and stack) or to == source or (to and to.container == LOOSE):
            return
        count = lifted_count(stack, self._state.half)
        if to is None:
            self._attempt(Drop(_container(source), source.number, count))
        else:
            self._attempt(
                MoveItem(_container(source), source.number, _container(to), to.number, count)
            )

    def _use(self) -> None:
        slot = self._state.cursor
        if not (stack := self._stack(slot)):
            return
        verb = main_verb(
            self._playhead.moment.content, slot.container, stack.item, "chest" in self._shelves()
        )
        if verb in ("take", "store"):
            to: Container = "bag" if verb == "take" else "chest"
            self._attempt(MoveItem(_container(slot), slot.number, to))
        else:
            self._attempt(Use(_container(slot), slot.number))

    def _attempt(self, command: Command) -> None:
        self._menus.refusal = self._playhead.attempt(command)

    def _select(self, slot: Slot) -> None:
        tops, row = self._state.tops, slot.number // COLUMNS
        rows = 1 if slot.container == LOOSE else ROWS
        self._state.cursor = slot
        tops[slot.container] = min(max(tops.get(slot.container, 0), row - rows + 1), row)

    def _step(self, canvas: Canvas, way: Tile) -> None:
        """To the next row of a grid, which may be out of view; or to the nearest slot that way."""
        container, number = self._state.cursor
        shelf, following = self._shelves().get(container), number + way[1] * COLUMNS
        if way[1] and shelf and container != "worn":
            last = shelf.length - 1
            if 0 <= following // COLUMNS <= last // COLUMNS:
                self._select(Slot(container, min(following, last)))
                return
        here = canvas.box_of(Action("slot", number, container))
        if here is None:
            self._select(self._state.cursor)
            return
        costs = []
        for box, action in canvas.regions:
            dx, dy = box.x - here.x, box.y - here.y
            along, aside = dx * way[0] + dy * way[1], abs(dx * way[1] + dy * way[0])
            if action and action.name == "slot" and along > here.w / 2:
                costs.append((along + _SIDEWAYS_COST * aside, Slot(action.text, action.value)))
        if costs:
            self._select(min(costs)[1])


def lifted_count(stack: Stack, half: bool) -> int:
    return (stack.quantity + 1) // 2 if half else stack.quantity


def _container(slot: Slot) -> Container:
    return cast(Container, slot.container)
