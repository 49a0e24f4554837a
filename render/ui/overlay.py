"""Sprites on the screen: a pool of Panda3D cards, of which only those that changed are touched."""

from collections.abc import Sequence
from itertools import chain, repeat

from direct.showbase.ShowBase import ShowBase
from panda3d.core import (
    Camera,
    CardMaker,
    NodePath,
    OmniBoundingVolume,
    SamplerState,
    Shader,
    Texture,
    TransparencyAttrib,
)
from PIL import Image

from render.ui.canvas import Sprite

_ABOVE_ALL = 1000
_SPARE_TEXTURES = 8
"""So many more are made before those out of use are dropped."""
_VERTEX = """#version 330
uniform vec4 box;
uniform vec2 screen;
in vec2 p3d_MultiTexCoord0;
out vec2 uv;
void main() {
    uv = p3d_MultiTexCoord0;
    gl_Position = vec4(((box.xy + uv * box.zw) / screen * 2.0 - 1.0) * vec2(1, -1), 0, 1);
}
"""
_FRAGMENT = """#version 330
uniform sampler2D p3d_Texture0;
uniform vec4 tint;
in vec2 uv;
out vec4 colour;
void main() { colour = texture(p3d_Texture0, uv) * tint / 255.0; }
"""


class Overlay:
    def __init__(self, base: ShowBase, layer: int = 0) -> None:
        root = self._root = NodePath("overlay")
        root.set_shader(Shader.make(Shader.SL_GLSL, _VERTEX, _FRAGMENT))
        root.set_shader_inputs(screen=(1, 1))
        root.set_depth_test(False)
        root.set_depth_write(False)
        root.set_two_sided(True)
        root.set_transparency(TransparencyAttrib.M_alpha)
        root.node().set_bounds(OmniBoundingVolume())
        root.node().set_final(True)
        region = base.win.make_display_region()
        region.sort = _ABOVE_ALL + layer
        region.camera = root.attach_new_node(Camera("overlay"))
        self._cards: list[NodePath] = []
        self._shown: Sequence[Sprite] = ()
        self._textures: dict[int, tuple[Image.Image, Texture]] = {}
        """By the identity of their images."""
        self._most_textures = 0

    def show(self, sprites: Sequence[Sprite], size: tuple[int, int]) -> None:
        self._root.set_shader_input("screen", size)
        for index, (sprite, old) in enumerate(
            zip(sprites, chain(self._shown, repeat(None)), strict=False)
        ):
            if old is sprite:
                continue
            if old is None:
                self._card(index).show()
            if old is None or old.image is not sprite.image:
                self._cards[index].set_texture(self._texture_of(sprite.image))
            if old is None or old.pixels != sprite.pixels or old.tint != sprite.tint:
                self._cards[index].set_shader_inputs(box=sprite.pixels, tint=sprite.tint)
        for card in self._cards[len(sprites) : len(self._shown)]:
            card.hide()
            card.clear_texture()
        self._shown = sprites
        if len(self._textures) > self._most_textures:
            self._textures = {id(s.image): self._textures[id(s.image)] for s in sprites}
            self._most_textures = len(self._textures) + _SPARE_TEXTURES

    def _texture_of(self, image: Image.Image) -> Texture:
        if id(image) not in self._textures:
            self._textures[id(image)] = image, _texture(image)
        return self._textures[id(image)][1]

    def _card(self, index: int) -> NodePath:
        if index == len(self._cards):
            card = self._root.attach_new_node(CardMaker("sprite").generate())
            card.set_bin("fixed", index)
            self._cards.append(card)
        return self._cards[index]


def _texture(image: Image.Image) -> Texture:
    texture = Texture()
    texture.setup_2d_texture(*image.size, Texture.T_unsigned_byte, Texture.F_rgba8)
    texture.set_ram_image(image.tobytes("raw", "BGRA"))
    texture.wrap_u = texture.wrap_v = SamplerState.WM_clamp
    texture.minfilter = texture.magfilter = SamplerState.FT_linear
    return texture
