"""The passes of a frame: the shadow map, the scene, bloom, and the copy to the window."""

import math
from collections.abc import Iterable
from typing import Any

from direct.showbase.ShowBase import ShowBase
from panda3d import core as p3d
from PIL import Image

from domain.errors import EverwhenError
from render.graphics import image_of
from render.stage import gpu
from render.stage.mesh import Light
from render.stage.paint import Vector

SEEN, CASTS = p3d.BitMask32.bit(0), p3d.BitMask32.bit(1)
"""Camera masks: what the picture shows, and what the shadow map does."""

_LOW_PIXELS = 800 * 450
"""The most that the scene buffer holds at low quality."""
_THUMBNAIL_SHARE = 0.25
_MOST_LIGHTS = 8


def _forced(shader: p3d.Shader, priority: int) -> p3d.RenderState:
    return p3d.RenderState.make(p3d.ShaderAttrib.make(shader, priority))


class Pipeline:
    def __init__(self, base: ShowBase, high: bool) -> None:
        self._base, self.high = base, high
        self.root = p3d.NodePath("stage")
        self.root.set_shader(self.shader("scene", "scene"))
        self.root.set_shader_input("patterns", gpu.pattern_texture(high))
        # The default bin sorts by address, so a tie in depth would go either way from run to run.
        self.root.set_bin("background", 0)
        if high:
            self.root.set_antialias(p3d.AntialiasAttrib.M_multisample)
        self.camera = self.root.attach_new_node(p3d.Camera("eye", p3d.PerspectiveLens()))
        self.camera.node().camera_mask = SEEN
        self._sun = self.root.attach_new_node(p3d.Camera("sun", p3d.OrthographicLens()))
        self._sun.node().camera_mask = CASTS
        self._sun.node().initial_state = _forced(self.shader("plain", "depth"), 10)
        self._sun.node().tag_state_key = "caster"
        self._glows = p3d.PTA_LVecBase4f.empty_array(2 * _MOST_LIGHTS)
        self._glow_count = p3d.PTA_int.empty_array(1)
        self.root.set_shader_inputs(glows=self._glows, glow_count=self._glow_count)
        self._shadow_map = self._open_shadow_map(3072 if high else 1024)
        self._shadowed: object = None
        self._screen = base.win.make_display_region()
        self._screen.sort = 1
        self._buffers: list[p3d.GraphicsOutput] = []
        self._thumbnail: tuple[p3d.Texture, list[p3d.GraphicsOutput]] | None = None
        self.size = (0, 0)
        self.fit_window()

    def shader(self, vertex: str, fragment: str, *defines: str) -> p3d.Shader:
        return gpu.shader(vertex, fragment, *defines, *["HIGH"] * self.high)

    def shade(self, node: p3d.NodePath, vertex: str, fragment: str, *defines: str) -> None:
        """Give a node a shader whose vertex side also shapes its shadow."""
        node.set_shader(self.shader(vertex, fragment, *defines))
        tag = " ".join((vertex, *defines))
        node.set_tag("caster", tag)
        caster = self.shader(vertex, "depth", "CASTING", *defines)
        self._sun.node().set_tag_state(tag, _forced(caster, 20))

    def shine(self, lights: Iterable[Light], focus: Vector) -> None:
        """Of the lights that come and go, use those that matter most near a point."""
        chosen = sorted(lights, key=lambda light: math.dist(light.at, focus) - light.reach)
        self._glow_count[0] = min(len(chosen), _MOST_LIGHTS)
        for index, light in enumerate(chosen[:_MOST_LIGHTS]):
            self._glows[2 * index] = p3d.Vec4(*light.at, light.reach)
            self._glows[2 * index + 1] = p3d.Vec4(*light.rgb, 0)

    def aim_shadows(self, centre: Vector, radius: float, way: Vector, casters: object) -> None:
        """At low quality only fixed things cast, so the map is redrawn only when these change."""
        if self._shadowed == (centre, radius, way, casters):
            return
        self._shadowed = (centre, radius, way, casters)
        lens = self._sun.node().get_lens()
        lens.set_film_size(2 * radius, 2 * radius * way[2] + min(radius, 16))
        lens.set_near_far(-radius - 30, radius + 30)
        self._sun.set_pos(centre)
        self._sun.look_at(p3d.Point3(*centre) - p3d.Vec3(*way))
        to_sun = self.root.get_mat(self._sun) * lens.get_projection_mat()
        self.root.set_shader_input("to_shadow", to_sun)
        self._shadow_map.set_active(True)
        self._shadow_map.set_one_shot(not self.high)

    def fit_window(self) -> None:
        """Make the buffers anew if the window's size has changed."""
        size = (max(self._base.win.get_x_size(), 1), max(self._base.win.get_y_size(), 1))
        if size == self.size:
            return
        self.size = size
        self._drop_buffers()
        shrink = 1 if self.high else min(1, math.sqrt(_LOW_PIXELS / (size[0] * size[1])))
        inputs = {"source": self._colour_pass(self.camera, shrink, scene=True)}
        if self.high:
            step = 1 / 200
            across = self._filter("blur", "BRIGHT", **inputs, stride=(step * size[1] / size[0], 0))
            down = self._filter("blur", source=self._colour_pass(across, 0.25), stride=(0, step))
            inputs["bloom"] = self._colour_pass(down, 0.25)
        self._screen.camera = self._filter("present", **inputs)

    def thumbnail(self) -> Image.Image:
        """Draw the scene small, in passes of its own, and leave the window as it is."""
        texture, passes = self._thumbnail = self._thumbnail or self._open_thumbnail()
        for small in (True, False):
            for output in (self._base.win, *self._buffers):
                output.set_active((output in passes) == small)
            if small:
                self._base.graphicsEngine.render_frame()
        return image_of(texture).convert("RGBA")

    def _open_thumbnail(self) -> tuple[p3d.Texture, list[p3d.GraphicsOutput]]:
        inputs = {"source": self._colour_pass(self.camera, _THUMBNAIL_SHARE, scene=True)}
        if self.high:
            inputs["bloom"] = dark = p3d.Texture("no bloom")
            dark.setup_2d_texture(1, 1, p3d.Texture.T_unsigned_byte, p3d.Texture.F_rgba)
            dark.set_clear_color((0, 0, 0, 1))
        wanted, texture = p3d.FrameBufferProperties(), p3d.Texture("thumbnail")
        wanted.set_rgba_bits(8, 8, 8, 8)
        size = self._buffers[-1].get_x_size(), self._buffers[-1].get_y_size()
        self._buffers.append(self._open(wanted, size, -1, self._filter("present", **inputs)))
        self._buffers[-1].add_render_texture(texture, p3d.GraphicsOutput.RTM_copy_ram)
        return texture, self._buffers[-2:]

    def close(self) -> None:
        self._drop_buffers()
        self._base.graphicsEngine.remove_window(self._shadow_map)
        if self._base.win:
            self._base.win.remove_display_region(self._screen)

    def _drop_buffers(self) -> None:
        self._thumbnail = None
        while self._buffers:
            self._base.graphicsEngine.remove_window(self._buffers.pop())

    def _filter(self, name: str, *defines: str, **inputs: Any) -> p3d.NodePath:
        """A camera that sees one shader run over the whole picture."""
        root = p3d.NodePath(name)
        gpu.screen_quad().reparent_to(root)
        root.set_shader(self.shader("screen", name, *defines))
        root.set_shader_inputs(**inputs)
        root.set_depth_test(False)
        root.set_depth_write(False)
        return root.attach_new_node(p3d.Camera(name))

    def _colour_pass(self, camera: p3d.NodePath, shrink: float, scene: bool = False) -> p3d.Texture:
        wanted, bits = p3d.FrameBufferProperties(), 16 if self.high else 8
        wanted.set_rgba_bits(bits, bits, bits, bits)
        wanted.float_color = self.high
        wanted.depth_bits = 24 if scene else 0
        wanted.multisamples = 4 if scene and self.high else 0
        width, height = (max(1, round(side * shrink)) for side in self.size)
        buffer = self._open(wanted, (width, height), len(self._buffers) - 20, camera)
        texture = gpu.clamped(p3d.Texture("pass"))
        buffer.add_render_texture(texture, p3d.GraphicsOutput.RTM_bind_or_copy)
        self._buffers.append(buffer)
        return texture

    def _open_shadow_map(self, side: int) -> p3d.GraphicsOutput:
        wanted = p3d.FrameBufferProperties()
        wanted.depth_bits = 24
        buffer = self._open(wanted, (side, side), -30, self._sun)
        texture = gpu.clamped(p3d.Texture("shadows"))
        texture.minfilter = texture.magfilter = p3d.SamplerState.FT_shadow
        buffer.add_render_texture(
            texture, p3d.GraphicsOutput.RTM_bind_or_copy, p3d.GraphicsOutput.RTP_depth
        )
        self.root.set_shader_input("shadows", texture)
        return buffer

    def _open(
        self,
        wanted: p3d.FrameBufferProperties,
        size: tuple[int, int],
        sort: int,
        camera: p3d.NodePath,
    ) -> p3d.GraphicsOutput:
        window = self._base.win
        buffer = self._base.graphicsEngine.make_output(
            self._base.pipe,
            "pass",
            sort,
            wanted,
            p3d.WindowProperties(size=size),
            p3d.GraphicsPipe.BF_refuse_window,
            window.get_gsg(),
            window,
        )
        if buffer is None:
            raise EverwhenError(f"OpenGL cannot make a picture of {size[0]}×{size[1]} pixels.")
        buffer.set_clear_color_active(False)
        buffer.set_clear_depth_active(wanted.depth_bits > 0)
        buffer.make_display_region().camera = camera
        return buffer
