"""A contact sheet of models, for their author."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from attrs import evolve
from PIL import Image, ImageDraw

from domain.space.definitions import Map, Scene
from domain.space.look import SceneLook
from domain.space.models import Model, Proportions
from render.frame import Act, Aim, Figure, Frame
from render.graphics import capture, open_display
from render.stage import Stage, View
from render.stage.figures.bodies import body_of
from render.stage.figures.looks import look_of
from render.ui.fonts import Face

_SIDE, _COLUMNS = 24, 8
_STUDIO = Scene(
    id="studio", name="", map=Map(width=_SIDE, height=_SIDE), anchors={}, entities=(),
    look=SceneLook(theme="garden"),
)  # fmt: skip
_PHASES = (400, 200, 400)
_MOMENTS = (0, 140, 290, 375, 400, 470, 600, 850)
_TALL = 1.75
"""Metres. Every model is scaled to this, so that it fills its picture."""
_VIEW = View(pitch=-22, zoom=2.25, lift=-0.1)
_MORNING = 10 * 3600


class Pose(NamedTuple):
    label: str
    figure: Figure


def _standing(model: str, facing: int = 65) -> Figure:
    return Figure("", None, _SIDE / 2, _SIDE / 2, facing, 0, model=model)


def _acting(model: str, clip: str, ms: float) -> Figure:
    return evolve(_standing(model, 30), act=Act(clip, ms, _PHASES))


def portraits(names: Sequence[str]) -> list[Pose]:
    return [Pose(name, _standing(name)) for name in names]


def turnaround(name: str) -> Iterator[Pose]:
    for label, facing in {"front": 90, "quarter": 50, "side": 0, "back": 250}.items():
        yield Pose(label, _standing(name, facing))
    for label, speed in {"walk": 1.5, "run": 5}.items():
        yield Pose(label, evolve(_standing(name, 15), speed=speed))
    yield Pose("sit", evolve(_standing(name, 40), pose="sit"))
    yield Pose("elite", evolve(_standing(name), rank=3))
    for clip, ms in {
        "jump": 440, "heavy": 290, "swing": 450, "bite": 400, "cast": 400, "guard": 400,
        "stagger": 0, "die": 900,
    }.items():  # fmt: skip
        yield Pose(clip, _acting(name, clip, ms))


def strip(name: str, clip: str) -> list[Pose]:
    return [
        Pose(f"{clip}: " + ("contact" if ms == _PHASES[0] else f"{ms} ms"), _acting(name, clip, ms))
        for ms in _MOMENTS
    ]


def contact_sheet(
    models: Mapping[str, Model], poses: Sequence[Pose], size: tuple[int, int] = (240, 300)
) -> Image.Image:
    """`size` is that of each picture."""
    (width, height), columns = size, min(len(poses), _COLUMNS)
    sheet = Image.new("RGB", (columns * width, -(-len(poses) // columns) * height))
    draw, font = ImageDraw.Draw(sheet), Face(None).at(15)
    base = open_display(size, offscreen=True)
    stage = Stage(base, "high")
    try:
        for index, (label, figure) in enumerate(poses):
            stage.show(_frame(models, figure), view=_VIEW)
            x, y = index % columns * width, index // columns * height
            sheet.paste(capture(base), (x, y))
            draw.text((x + 8, y + 6), label, "white", font, stroke_width=2, stroke_fill="black")
    finally:
        stage.close()
        base.destroy()
    return sheet


def _frame(models: Mapping[str, Model], figure: Figure) -> Frame:
    body, model = body_of(look_of(figure, models)), models.get(figure.model, Model())
    height = round(100 * _TALL / max(body.height, body.template.radius * 2.2))
    proportions = evolve(model.proportions or Proportions(), height=height)
    fitted = {figure.model: evolve(model, proportions=proportions)}
    return evolve(studio(fitted), player=figure)


def studio(models: Mapping[str, Model]) -> Frame:
    """An empty court in the morning, with the player in the middle."""
    hero = _standing("")
    return Frame(
        _STUDIO, 1000, _MORNING, 0, hero, (), frozenset(), (), None, None, (),
        aim=Aim(hero.x, hero.y), models=models,
    )  # fmt: skip
