"""One pulse of one scene. Arrays find the few missiles that something befalls, and those are then
dealt with one by one, newest first."""

from itertools import compress

import numpy as np
from numpy.typing import NDArray

from domain.chance import draw
from domain.combat.roster import targets
from domain.draft import Draft
from domain.land.solidity import NO_SIGHT
from domain.land.terrain import Terrain
from domain.missiles.births import STREAM, Births
from domain.missiles.cells import FLASH_PULSES, PULSE_MS, Fate, Shot, fate_key, volley_key
from domain.missiles.courses import DIRECTIONS, SCATTER
from domain.missiles.hits import deal, roll
from domain.missiles.numbers import Numbers
from domain.missiles.probing import Crowd, Steps, probe
from domain.missiles.swarm import SIDES, Column, Swarm, foes
from domain.shapes import Tile
from domain.space.angles import bearing


class Stepper:
    def __init__(
        self, draft: Draft, scene: str, pulses: tuple[int, ...], marks: dict[str, int]
    ) -> None:
        self._draft, self._scene, self._pulses, self._marks = draft, scene, pulses, marks
        self._pulse = draft.now // PULSE_MS
        self._swarm = Swarm(draft.content.spellbook, draft, scene, pulses, self._pulse - 1)
        self._terrain = Terrain(draft.content, draft, draft.content.scenes[scene])
        self._crowd = Crowd(targets(draft, scene) if len(self._swarm) else ())
        self.births = Births(draft, scene)
        self._gone: dict[int, int] = {}
        self._struck: dict[int, dict[int, tuple[str, int]]] = {}

    def run(self) -> tuple[tuple[int, ...], int]:
        """Gives the pulses whose volleys remain, and how many missiles have ended."""
        swarm = self._swarm
        over = swarm.age + 1 == swarm.table[Column.LIFE]
        if len(swarm):
            steps = probe(swarm, self._terrain, self._crowd)
            over[self._befall(steps, over)] = True
        flying = np.bincount(swarm.batch[~over], minlength=len(self._pulses)).tolist()
        kept = [
            bool(count or (batch.volley.flashes and self._pulse - born < FLASH_PULSES))
            for count, batch, born in zip(flying, swarm.batches, self._pulses, strict=True)
        ]
        for index in sorted({*self._gone, *self._struck}):
            self._note_fate(index)
        for born, is_kept in zip(self._pulses, kept, strict=True):
            if not is_kept:
                del self._draft[volley_key(self._scene, born)]
                del self._draft[fate_key(self._scene, born)]
        return tuple(compress(self._pulses, kept)), int(over.sum())

    def _befall(self, steps: Steps, over: NDArray[np.bool_]) -> list[int]:
        """Gives those that a wall or a victim has stopped."""
        swarm, table, births = self._swarm, self._swarm.table, self.births
        every = table[Column.EVERY]
        emits = (every != 0) & (swarm.age % np.maximum(every, 1) == 0)
        busy = emits | steps.walled | (over & (table[Column.ENDS] != 0))
        busy[steps.strikers] = True
        met: dict[int, list[int]] = {}
        for index, victim in zip(steps.strikers.tolist(), steps.victims.tolist(), strict=True):
            met.setdefault(index, []).append(victim)
        chosen = np.flatnonzero(busy)[::-1]
        parts = swarm.batch, swarm.age, emits, steps.walled, *steps.start, *steps.end
        rows = [part[chosen].tolist() for part in (*parts, *table[Column.SHOT :])]
        stopped = []
        for index, at, age, is_due, walled, x0, y0, x, y, kind, whose, pierces, number in zip(
            chosen.tolist(), *rows, strict=True
        ):
            volley, all_numbers, _, _ = swarm.batches[at]
            shot, caster, numbers = volley.shots[kind], volley.casters[whose], all_numbers[kind]
            if is_due:
                self._emit(shot, caster, numbers, age, (x0 >> 16, y0 >> 16))
            if walled:
                if numbers.row.ending == "none" or numbers.row.walls_set_off == "no":
                    births.flash(shot, x, y)
                else:
                    self._set_off(shot, caster, numbers, x, y)
            elif index in met:
                way = x, y, x - x0, y - y0
                if not self._strike(shot, caster, numbers, met[index], at, number, pierces, way):
                    continue
            else:
                if age + 1 == numbers.life and numbers.row.ending != "none":
                    self._set_off(shot, caster, numbers, x, y)
                continue
            self._gone[at] = self._gone.get(at, 0) | 1 << number
            stopped.append(index)
        return stopped

    def _emit(self, shot: Shot, caster: str, numbers: Numbers, age: int, cell: Tile) -> None:
        row, child, radius = numbers.row, numbers.emits, numbers.radius
        assert child
        if row.flight == "emit":
            self.births.add(child, caster, cell, DIRECTIONS[age // numbers.every * row.turn % 64])
        elif row.flight == "storm":
            side, first = max(1, 2 * radius - 2), min(0, 1 - radius)
            x, y = (middle + first + draw(self._draft, STREAM, side) for middle in cell)
            self._put(child, caster, (x, y))
        else:
            near = self._crowd.within(*cell, radius * radius - 1, 3 - SIDES[shot.side])
            if near and draw(self._draft, STREAM, 100) < row.chance:
                target = self._crowd.targets[min(near)[1]]
                aim = (target.x >> 16) - cell[0], (target.y >> 16) - cell[1]
                self.births.add(child, caster, cell, aim)

    def _put(self, shot: Shot, caster: str, cell: Tile) -> None:
        if not self._terrain.flags(cell) & NO_SIGHT:
            self.births.add(shot, caster, cell)

    def _set_off(self, shot: Shot, caster: str, numbers: Numbers, x: int, y: int) -> None:
        row, child, crowd, cell = numbers.row, numbers.leaves, self._crowd, (x >> 16, y >> 16)
        self.births.flash(shot, x, y, ending=True)
        if row.ending == "impact":
            rolled = roll(self._draft, numbers.damage)
            for _, victim in crowd.within(*cell, numbers.blast**2, foes(shot, numbers)):
                target = crowd.targets[victim]
                away = bearing(target.x - x, target.y - y)
                if deal(self._draft, target, caster, shot, numbers, rolled, away) == "killed":
                    crowd.dead.add(victim)
        if child and row.ending == "impact":
            for dx, dy in SCATTER[:: row.stride]:
                self._put(child, caster, (cell[0] + dx, cell[1] + dy))
        elif child:
            for direction in DIRECTIONS[:: row.stride]:
                self.births.add(child, caster, cell, direction)

    def _strike(
        self,
        shot: Shot,
        caster: str,
        numbers: Numbers,
        met: list[int],
        at: int,
        number: int,
        pierces: int,
        way: tuple[int, int, int, int],
    ) -> bool:
        """Hit the first of those met who can be hit. Says whether that stops the missile."""
        row, crowd, draft, (x, y, dx, dy) = numbers.row, self._crowd, self._draft, way
        latest, carries_on = caster, row.survives == "yes" and row.ending == "none"
        if carries_on or pierces:
            latest, pierces = self._struck_in(at).get(number, (caster, pierces))
        for victim in met:
            target = crowd.targets[victim]
            if (
                victim in crowd.dead
                or (target.id == latest and row.remembers == "yes")
                or (row.next_hit is not None and target.id in self._marks)
            ):
                continue
            if row.ending != "impact":
                rolled = roll(draft, numbers.damage)
                result = deal(draft, target, caster, shot, numbers, rolled, bearing(dx, dy))
                if result == "missed":
                    continue
                if result == "killed":
                    crowd.dead.add(victim)
            if row.next_hit is not None:
                self._marks[target.id] = self._pulse + row.next_hit
            if row.ending != "none":
                self._set_off(shot, caster, numbers, x, y)
            elif dx or dy:
                self.births.flash(shot, x, y)
            if not (carries_on or pierces):
                return True
            if row.remembers == "yes" or not carries_on:
                self._struck_in(at)[number] = target.id, pierces - (not carries_on)
            break
        return False

    def _struck_in(self, at: int) -> dict[int, tuple[str, int]]:
        if at not in self._struck:
            self._struck[at] = {n: (id_, left) for n, id_, left in self._swarm.fates[at].struck}
        return self._struck[at]

    def _note_fate(self, at: int) -> None:
        fate = self._swarm.fates[at]
        gone, struck = int(fate.gone, 16) | self._gone.get(at, 0), fate.struck
        if at in self._struck:
            struck = tuple((number, *rest) for number, rest in sorted(self._struck[at].items()))
        if gone or struck:
            self._draft[fate_key(self._scene, self._pulses[at])] = Fate(f"{gone:x}", struck)
