"""Arrays and GLSL files into Panda3D's geometry, textures and shaders."""

import re
from collections.abc import Sequence
from functools import cache
from importlib import resources

import numpy as np
from numpy.typing import NDArray
from panda3d import core as p3d

from render.stage.mesh import Geometry
from render.stage.paint import PATTERN_PX, Pattern, pattern_layers
from render.stage.quality import quality_for

Layout = tuple[tuple[str, int], ...]
"""The names and sizes of the columns that follow a vertex's position."""
_PLAIN: Layout = (("facing", 3), ("albedo", 3), ("finish", 2))
_MOTTLE_PX = 256
_CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])


@cache
def vertex_format(layout: Layout, instances: bool = False) -> p3d.GeomVertexFormat:
    columns = p3d.GeomVertexArrayFormat()
    columns.add_column("vertex", 3, p3d.Geom.NT_float32, p3d.Geom.C_point)
    for name, size in layout:
        columns.add_column(name, size, p3d.Geom.NT_float32, p3d.Geom.C_other)
    whole = p3d.GeomVertexFormat(columns)
    if instances:
        each = p3d.GeomVertexArrayFormat()
        for name in ("stand", "manner"):
            each.add_column(name, 4, p3d.Geom.NT_float32, p3d.Geom.C_other)
        each.set_divisor(1)
        whole.add_array(each)
    return p3d.GeomVertexFormat.register_format(whole)


def model(geometry: Geometry, layout: Layout = _PLAIN, instances: bool = False) -> p3d.NodePath:
    node = p3d.GeomNode("model")
    if len(geometry.triangles):
        data = p3d.GeomVertexData("model", vertex_format(layout, instances), p3d.Geom.UH_static)
        data.modify_array_handle(0).copy_data_from(geometry.vertices)
        triangles = p3d.GeomTriangles(p3d.Geom.UH_static)
        triangles.set_index_type(p3d.Geom.NT_uint32)
        triangles.modify_vertices().modify_handle().copy_data_from(geometry.triangles)
        geom = p3d.Geom(data)
        geom.add_primitive(triangles)
        node.add_geom(geom)
    return p3d.NodePath(node)


def quads(rows: Sequence[Sequence[float]]) -> p3d.NodePath:
    """A quad for each vertex row, with its corner in `facing.xy`. A shader spreads it out."""
    vertices = np.array(rows, np.float32).reshape(-1, 11).repeat(4, axis=0)
    vertices[:, 3:5] = np.tile(_CORNERS, (len(rows), 1))
    triangles = np.arange(len(rows))[:, None] * 4 + np.array([0, 1, 2, 0, 2, 3])
    path = model(Geometry(vertices, triangles.astype(np.uint32), np.zeros((0, 2, 3))))
    path.node().set_bounds(p3d.OmniBoundingVolume())
    path.node().set_final(True)
    return path


def screen_quad() -> p3d.NodePath:
    return quads([[0] * 11])


def clamped(texture: p3d.Texture) -> p3d.Texture:
    texture.wrap_u = texture.wrap_v = texture.wrap_w = p3d.SamplerState.WM_clamp
    texture.minfilter = texture.magfilter = p3d.SamplerState.FT_linear
    return texture


def anisotropy(fine: bool) -> int:
    """None on a software renderer, where it can make one frame take minutes."""
    renderer = p3d.GraphicsStateGuardianBase.get_default_gsg().driver_renderer
    return 8 if fine and quality_for(renderer) != "low" else 1


def volume_texture(voxels: NDArray[np.uint8]) -> p3d.Texture:
    """From RGBA bytes indexed by z, y and x."""
    texture = p3d.Texture("volume")
    texture.setup_3d_texture(*voxels.shape[2::-1], p3d.Texture.T_unsigned_byte, p3d.Texture.F_rgba8)
    texture.set_ram_image(voxels[..., [2, 1, 0, 3]].tobytes())
    return clamped(texture)


def pattern_texture(fine: bool) -> p3d.Texture:
    texture, state = p3d.Texture("patterns"), p3d.SamplerState
    texture.setup_2d_texture_array(
        PATTERN_PX, PATTERN_PX, len(Pattern), p3d.Texture.T_unsigned_byte, p3d.Texture.F_red
    )
    texture.set_ram_image(pattern_layers().tobytes())
    texture.minfilter = state.FT_linear_mipmap_linear if fine else state.FT_linear_mipmap_nearest
    return texture


def mottle_texture(fine: bool) -> p3d.Texture:
    texture, state = p3d.Texture("mottle"), p3d.SamplerState
    texture.setup_2d_texture(
        _MOTTLE_PX, _MOTTLE_PX, p3d.Texture.T_unsigned_byte, p3d.Texture.F_rgba8
    )
    texture.set_ram_image(_mottle()[..., [2, 1, 0, 3]].tobytes())
    texture.minfilter = state.FT_linear_mipmap_linear if fine else state.FT_linear_mipmap_nearest
    return texture


@cache
def _mottle() -> NDArray[np.uint8]:
    """Four noises that repeat, each about three times as fine as the last."""
    waves = np.fft.fftfreq(_MOTTLE_PX, 1 / _MOTTLE_PX)
    pitch = np.hypot(waves[:, None], waves) / np.array([2.2, 6, 17, 48])[:, None, None]
    white = np.random.default_rng(3).normal(size=pitch.shape)
    fields = np.fft.ifft2(np.fft.fft2(white) * pitch * np.exp(-pitch * pitch)).real
    fields /= fields.std(axis=(1, 2), keepdims=True)
    return np.asarray((128 + 42 * fields.transpose(1, 2, 0)).clip(0, 255), np.uint8)


def instanced(geometry: Geometry) -> p3d.NodePath:
    """A model that is drawn once for each row that `set_instances` gives it."""
    path = model(geometry, instances=True)
    path.node().set_bounds(p3d.OmniBoundingVolume())
    path.node().set_final(True)
    path.node().overall_hidden = True
    return path


def set_instances(path: p3d.NodePath, rows: NDArray[np.float32]) -> None:
    """Rows of eight numbers, which a shader reads as `stand` and `manner`."""
    path.node().overall_hidden = not len(rows)
    if len(rows):
        data = path.node().modify_geom(0).modify_vertex_data()
        data.modify_array_handle(1).copy_data_from(np.ascontiguousarray(rows, np.float32))
        path.set_instance_count(len(rows))


@cache
def shader(vertex: str, fragment: str, *defines: str) -> p3d.Shader:
    head = "#version 330\n" + "".join(f"#define {name}\n" for name in defines)
    head += _source("common.glsl")
    sources = (head + _source(name) for name in (f"{vertex}.vert", f"{fragment}.frag"))
    return p3d.Shader.make(p3d.Shader.SL_GLSL, *sources)


@cache
def _source(name: str) -> str:
    text = (resources.files(__package__) / "shaders" / name).read_text()
    return re.sub(r'#include "(.+)"', lambda found: _source(found[1]), text)
