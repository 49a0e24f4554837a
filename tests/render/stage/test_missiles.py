"""Missiles, drawn with no display."""

from typing import get_args

import numpy as np
from attrs import evolve

from domain.commands import Advance, Teleport
from domain.missiles.commands import Cast
from domain.missiles.definitions import Look, Missile, Spell, Spellbook
from render.graphics import capture, open_display
from render.projection import project
from render.stage import Stage
from render.stage.missiles.layer import STYLES
from render.stage.missiles.relief import Relief
from tests.support.lands import wild_content
from tests.support.play import Play, play


def test_every_look_shows_and_leaves_no_trace_and_sprites_darken_nothing(capfd):
    looks = get_args(Look)
    rows = {look: Missile(id=look, look=look, life="12", ending="impact") for look in looks}
    spells = {look: Spell(id=look, name=look, cast="place", missile=look) for look in looks}
    content = evolve(
        play("..... ..... ..@.. ..... .....").content, spellbook=Spellbook(spells, rows)
    )
    stage = Stage(base := open_display((160, 90), offscreen=True), "low")

    def draw(frame):
        stage.show(frame)
        return np.asarray(capture(base)).astype(int)

    try:
        for look, ms in (*((look, 410) for look in looks), ("glow", 600)):
            frame = project(content, Play(content).do(Cast(look, 1, (3, 3)), Advance(ms)).world)
            bare = evolve(frame, missiles=None)
            before, shown, after = draw(bare), draw(frame), draw(bare)
            brighter = (shown - before) @ (0.3, 0.59, 0.11)
            assert brighter.max() > 10 and (before == after).all(), look
            darkened = (brighter < -5).sum() / (brighter > 5).sum()
            assert STYLES[frame.missiles.flocks[0].look].body or darkened < 0.05, look
    finally:
        stage.close()
        base.destroy()
    assert capfd.readouterr() == ("", "")


def test_the_shaders_ground_is_the_lands():
    game = Play(wild_content())
    next(x for x in range(300, 400) if not game.send(Teleport("room0", x, -200)).refusal)
    frame, relief = project(game.content, game.world), Relief()

    left, top = relief.centre_on(frame, frame.player.x, frame.player.y)

    corners = [(x, y) for x in range(0, 161, 23) for y in range(0, 161, 31)]
    heights = [
        max(frame.land.height((left + x) << 16, (top + y) << 16) / 65536, -0.625)
        for x, y in corners
    ]
    assert [relief.heights[y, x] for x, y in corners] == heights and len(set(heights)) > 9
