"""The passes of a frame: shadows, the water's mirror, the scene, bloom, and the window."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

from direct.showbase.ShowBase import ShowBase
from panda3d import core as p3d
from PIL import Image

from domain.errors import EverwhenError
from render.graphics import image_of
from render.stage import gpu
from render.stage.mesh import Light
from render.stage.paint import Vector
from render.stage.quality import Preset

SEEN, CASTS, MIRRORED = (p3d.BitMask32.bit(bit) for bit in range(3))
"""Camera masks: what the picture shows, what the shadow map does, and what water does."""

_THUMBNAIL_SHARE = 0.25
_MOST_LIGHTS = 8
_ARRAYS = (p3d.PTA_float, p3d.PTA_LVecBase2f, p3d.PTA_LVecBase3f, p3d.PTA_LVecBase4f)


def _forced(shader: p3d.Shader, priority: int) -> p3d.RenderState:
    return p3d.RenderState.make(p3d.ShaderAttrib.make(shader, priority))


def _dark() -> p3d.Texture:
    texture = p3d.Texture("dark")
    texture.setup_2d_texture(1, 1, p3d.Texture.T_unsigned_byte, p3d.Texture.F_rgba)
    texture.set_clear_color((0, 0, 0, 1))
    return texture


class Pipeline:
    def __init__(self, base: ShowBase, preset: Preset) -> None:
        self._base, self.preset, self.high = base, preset, preset.high
        self.root = p3d.NodePath("stage")
        self.root.set_shader(self.shader("scene", "scene"))
        self.root.set_shader_inputs(
            patterns=gpu.pattern_texture(self.high), mottle=gpu.mottle_texture(self.high)
        )
        # The default bin sorts by address, so a tie in depth would go either way from run to run.
        self.root.set_bin("background", 0)
        if preset.samples:
            self.root.set_antialias(p3d.AntialiasAttrib.M_multisample)
        lens = p3d.PerspectiveLens()
        self.camera = self._camera(lens, SEEN)
        self._below = self._camera(lens, MIRRORED)
        # A pass must not read the texture that it draws into.
        blind = p3d.ShaderInput("reflection", _dark(), 10)
        self._below.node().initial_state = p3d.RenderState.make(
            p3d.ShaderAttrib.make().set_shader_input(blind)
        )
        self._sun = self._camera(p3d.OrthographicLens(), CASTS)
        self._sun.node().initial_state = _forced(self.shader("plain", "depth"), 10)
        self._sun.node().tag_state_key = "caster"
        self._told: dict[str, Any] = {}
        self._glows = p3d.PTA_LVecBase4f.empty_array(2 * _MOST_LIGHTS)
        self._glow_count = p3d.PTA_int.empty_array(1)
        self._to_shadow = p3d.PTA_LMatrix4f.empty_array(1)
        self.root.set_shader_inputs(
            glows=self._glows, glow_count=self._glow_count, to_shadow=self._to_shadow
        )
        self._shadow_map = self._open_shadow_map(preset.shadow_side)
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

    def tell(self, **uniforms: float | Sequence[float]) -> None:
        """Set uniforms for every shader, in place: a new state would cost every node its own."""
        for name, value in uniforms.items():
            if name not in self._told:
                size = len(value) if isinstance(value, Sequence) else 1
                self._told[name] = _ARRAYS[size - 1].empty_array(1)
                self.root.set_shader_input(name, self._told[name])
            self._told[name][0] = value

    def project(self, point: Vector) -> Vector | None:
        """Screen x and y, and metres ahead of the camera; None for a point behind it."""
        seen, at = self.camera.get_relative_point(self.root, point), p3d.Point3()
        self.camera.node().get_lens().project(seen, at)
        return (at.x, at.y, seen.y) if seen.y > 0.1 else None

    def shine(self, lights: Iterable[Light], focus: Vector) -> None:
        """Of the lights that come and go, use those that matter most near a point."""
        chosen = sorted(lights, key=lambda light: math.dist(light.at, focus) - light.reach)
        self._glow_count[0] = min(len(chosen), _MOST_LIGHTS)
        for index, light in enumerate(chosen[:_MOST_LIGHTS]):
            self._glows[2 * index] = p3d.Vec4(*light.at, light.reach)
            self._glows[2 * index + 1] = p3d.Vec4(*light.rgb, 0)

    def aim_shadows(self, centre: Vector, radius: float, way: Vector, origin: object) -> None:
        """At low quality only fixed things cast, so the map is redrawn only when it moves."""
        if self._shadowed == (centre, radius, way, origin):
            return
        self._shadowed = (centre, radius, way, origin)
        lens = self._sun.node().get_lens()
        film = (2 * radius, 2 * radius * way[2] + min(radius, 24))
        lens.set_film_size(*film)
        lens.set_near_far(-radius - 40, radius + 30)
        self._sun.set_pos(0, 0, 0)
        self._sun.look_at(-p3d.Point3(*way))
        # It moves by whole texels, so that the edges of shadows hold still.
        x, y, z = self._sun.get_relative_point(self.root, centre)
        across, up = (side / self.preset.shadow_side for side in film)
        self._sun.set_pos(self._sun, round(x / across) * across, y, round(z / up) * up)
        self._to_shadow[0] = self.root.get_mat(self._sun) * lens.get_projection_mat()
        self.redraw_shadows()

    def redraw_shadows(self) -> None:
        self._shadow_map.set_active(True)
        self._shadow_map.set_one_shot(not self.high)

    def mirror(self, level: float | None) -> None:
        """Draw the next frame also as water at a height reflects it, or leave that out."""
        if self.preset.mirror:
            self._buffers[0].set_active(level is not None)
            if level is not None:
                (x, y, z), (heading, pitch, _) = self.camera.get_pos(), self.camera.get_hpr()
                self._below.set_pos_hpr(x, y, 2 * level - z, heading, -pitch, 0)

    def fit_window(self) -> None:
        """Make the buffers anew if the window's size has changed."""
        size = (max(self._base.win.get_x_size(), 1), max(self._base.win.get_y_size(), 1))
        if size == self.size:
            return
        self.size, preset = size, self.preset
        self._drop_buffers()
        shrink = min(1, math.sqrt(preset.pixels / (size[0] * size[1])))
        if preset.mirror:
            reflection = self._colour_pass(self._below, shrink * preset.mirror, scene=True)
            self.root.set_shader_input("reflection", reflection)
            self.mirror(None)
        inputs = {"source": self._colour_pass(self.camera, shrink, True, preset.samples)}
        if self.high:
            step = 1 / 200
            across = self._filter("blur", "BRIGHT", **inputs, stride=(step * size[1] / size[0], 0))
            down = self._filter("blur", source=self._colour_pass(across, 0.25), stride=(0, step))
            inputs["bloom"] = self._colour_pass(down, 0.25)
        self._screen.camera = self._filter("present", *["SMOOTH"] * (not preset.samples), **inputs)

    def thumbnail(self) -> Image.Image:
        """Draw the scene small, in passes of its own, and leave the window as it is."""
        texture, passes = self._thumbnail = self._thumbnail or self._open_thumbnail()
        mirrors = self._buffers[:1] if self.preset.mirror else []
        for small in (True, False):
            for output in (self._base.win, *self._buffers[len(mirrors) :]):
                output.set_active((output in passes) == small)
            if small:
                self._base.graphicsEngine.render_frame()
        return image_of(texture).convert("RGBA")

    def _open_thumbnail(self) -> tuple[p3d.Texture, list[p3d.GraphicsOutput]]:
        inputs = {
            "source": self._colour_pass(self.camera, _THUMBNAIL_SHARE, True, self.preset.samples)
        }
        if self.high:
            inputs["bloom"] = _dark()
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

    def _camera(self, lens: p3d.Lens, mask: p3d.BitMask32) -> p3d.NodePath:
        camera = self.root.attach_new_node(p3d.Camera("camera", lens))
        camera.node().camera_mask = mask
        return camera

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

    def _colour_pass(
        self, camera: p3d.NodePath, shrink: float, scene: bool = False, samples: int = 0
    ) -> p3d.Texture:
        wanted, bits = p3d.FrameBufferProperties(), 16 if self.high else 8
        wanted.set_rgba_bits(bits, bits, bits, bits)
        wanted.float_color = self.high
        wanted.depth_bits = 24 if scene else 0
        wanted.multisamples = samples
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
