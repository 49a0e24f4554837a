"""A .gr2 file's models, at rest."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from content.assets.model import Floats, Material, Model, Part, Tally
from content.metin2 import DEFAULT_ENCODING
from content.metin2.files import Source, read
from content.metin2.granny.records import Record, Table, Types
from content.metin2.granny.sections import Sections
from content.metin2.units import METRES
from content.shelf import Unreadable

_TO_METRES = np.diag([METRES, METRES, METRES, 1])
"""The client takes a unit for a centimetre, whatever the file says of itself."""


def read_granny(path: Path, encoding: str = DEFAULT_ENCODING) -> Model:
    return parse_granny(read(path, encoding))


def parse_granny(source: Source) -> Model:
    """Each material's `texture` is a virtual path."""
    root, tally = Types(Sections(source)).root(), Tally()
    try:
        with np.errstate(all="ignore"):
            for mesh, matrix in _posed_meshes(root):
                for part in _parts(mesh):
                    tally.add(part.moved(_TO_METRES @ matrix))
        return Model(tally.finished())
    except Unreadable as error:
        raise source.bad(str(error)) from None


def _posed_meshes(root: Record) -> Iterator[tuple[Record, Floats]]:
    """A mesh follows its first bone. As in the client, a model's own placement is left out."""
    models = root.records("Models")
    if not models:
        yield from ((mesh, np.identity(4)) for mesh in root.records("Meshes"))
    for model in models:
        skeleton = model.record("Skeleton")
        poses = _rest_poses(skeleton.records("Bones")) if skeleton else {}
        for binding in model.records("MeshBindings"):
            if mesh := binding.record("Mesh"):
                bone = next((x.text("BoneName") for x in mesh.records("BoneBindings")), "")
                yield mesh, poses.get(bone, np.identity(4))


def _rest_poses(bones: list[Record]) -> dict[str, Floats]:
    """By a bone's name, what it does to the vertices that are bound to it."""
    places: list[Floats] = []
    poses: dict[str, Floats] = {}
    for bone in bones:
        local, parent = bone.transform("Transform"), bone.whole("ParentIndex")
        place = np.identity(4) if local is None else _matrix(local.astype(float))
        places.append(places[parent] @ place if 0 <= parent < len(places) else place)
        if (unbind := bone.reals("InverseWorldTransform", 16)) is not None:
            poses.setdefault(bone.text("Name"), places[-1] @ unbind.reshape(4, 4).T)
    return poses


def _matrix(transform: Floats) -> Floats:
    x, y, z, w = transform[3:7]
    cross = np.array([(0, -z, y), (z, 0, -x), (-y, x, 0)])
    turn = np.identity(3) + 2 * w * cross + 2 * cross @ cross
    matrix = np.identity(4)
    matrix[:3, :3], matrix[:3, 3] = turn @ transform[7:].reshape(3, 3), transform[:3]
    return matrix


def _parts(mesh: Record) -> Iterator[Part]:
    data, topology = mesh.record("PrimaryVertexData"), mesh.record("PrimaryTopology")
    if data is None or topology is None:
        return
    vertices = data.table("Vertices")
    positions, triangles = _reals(vertices, "Position", 3), _triangles(topology)
    if positions is None or triangles is None:
        return
    normals, uvs = _reals(vertices, "Normal", 3), _reals(vertices, "TextureCoordinates0", 2)
    # Meshes can share one large array of vertices, so its size counts each time.
    mesh.types.spend((len(positions) + len(triangles)) // 100)
    whole = Part(positions, triangles, normals, uvs)
    materials = [_material(x.record("Material")) for x in mesh.records("MaterialBindings")]
    names = ("MaterialIndex", "TriFirst", "TriCount")
    groups = [[group.whole(name) for name in names] for group in topology.records("Groups")]
    for index, first, count in groups or [[0, 0, len(triangles)]]:
        if not 0 <= first <= first + count <= len(triangles):
            raise Unreadable("a material's triangles lie beyond the end of its mesh")
        used, corners = np.unique(triangles[first : first + count], return_inverse=True)
        if count and used[-1] >= len(positions):
            raise Unreadable("a triangle names a vertex that is not there")
        material = materials[index] if 0 <= index < len(materials) else Material()
        yield whole.picked(used, corners)._replace(material=material)


def _reals(vertices: Table, name: str, width: int) -> Floats | None:
    column = vertices.column(name)
    return None if column is None or column.shape[1] < width else column[:, :width].astype(float)


def _triangles(topology: Record) -> np.ndarray | None:
    for name in ("Indices", "Indices16"):
        table = topology.table(name)
        column = table.column(next(iter(table.layout.members), ""))
        if column is not None:
            if column.size % 3 or column.dtype.kind not in "iu":
                raise Unreadable("a mesh's indices do not make whole triangles")
            return column.astype(f"<u{column.itemsize}").astype(np.int64).reshape(-1, 3)
    return None


def _material(material: Record | None) -> Material:
    """The client heeds a texture's alpha only where the material has a map of opacity."""
    if material is None:
        return Material()
    maps = {
        x.text("Usage").lower(): _file_name(x.record("Map") or x.record("Material"))
        for x in material.records("Maps")
    }
    names = (maps.get("diffuse color"), _file_name(material), *maps.values())
    extra = material.record("ExtendedData")
    return Material(
        next(filter(None, names), None),
        cut=bool(maps.get("opacity")),
        two_sided=bool(extra and extra.whole("Two-sided")),
    )


def _file_name(material: Record | None) -> str:
    texture = material.record("Texture") if material else None
    return texture.text("FromFileName") if texture else ""
