"""The twenty bones that every body has, and the matrices that a pose gives them.

A body faces -y, with its left at +x. At rest every bone is unturned and the limbs hang straight.
"""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from domain.space.models import Proportions
from render.stage.paint import Floats, Vector

Singles = NDArray[np.float32]

_PARENTS = {
    "ground": "ground",
    "pelvis": "ground",
    **dict.fromkeys(("torso", "thigh", "right thigh"), "pelvis"),
    **dict.fromkeys(("neck", "clavicle", "right clavicle", "cape"), "torso"),
    "shin": "thigh", "right shin": "right thigh",
    "head": "neck", "arm": "clavicle", "right arm": "right clavicle", "hem": "cape",
    "foot": "shin", "right foot": "right shin",
    "forearm": "arm", "right forearm": "right arm",
    "hand": "forearm", "right hand": "right forearm",
}  # fmt: skip
"""In order of depth. `ground` is no bone, but where the figure stands. A limb is the left one."""
BONES = {name: index for index, name in enumerate(_PARENTS)}
_PARENT = np.array([BONES[parent] for parent in _PARENTS.values()])
_DEPTHS = (slice(1, 2), slice(2, 5), slice(5, 11), slice(11, 17), slice(17, 19), slice(19, 21))
OPPOSITE = np.array([
    BONES.get(f"right {name}", BONES[name.removeprefix("right ")]) for name in BONES
])  # fmt: skip


def joints_of(places: Mapping[str, Vector]) -> Floats:
    """The right side mirrors the left, and a joint that is left out lies on its parent."""
    joints = np.zeros((len(BONES), 3))
    for name, index in BONES.items():
        if name.startswith("right "):
            joints[index] = joints[OPPOSITE[index]] * (-1, 1, 1)
        else:
            joints[index] = places.get(name, joints[_PARENT[index]])
    return joints


def reshaped(joints: Floats, wish: Proportions, on_all_fours: bool) -> tuple[Floats, Floats]:
    """The scale of each bone about its joint, and where the joints then are."""
    bulk, head, shoulders, arms, legs = (
        (share or 100) / 100
        for share in (wish.bulk, wish.head, wish.shoulders, wish.arms, wish.legs)
    )
    girth, scales = bulk**0.6, np.ones((len(BONES), 3))
    for names, scale in {
        "pelvis": (bulk, bulk, 1),
        "torso cape hem": (bulk**0.8 * shoulders**0.7, bulk, 1),
        "clavicle": (bulk**0.6 * shoulders, girth, 1),
        "neck head" if on_all_fours else "head": (head, head, head),
        "arm forearm": (girth, girth, legs if on_all_fours else arms),
        "thigh shin": (girth, girth, legs),
    }.items():
        for index in map(BONES.__getitem__, names.split()):
            scales[[index, OPPOSITE[index]]] = scale
    moved = joints.copy()
    for depth in _DEPTHS:
        parent = _PARENT[depth]
        moved[depth] = moved[parent] + (joints[depth] - joints[parent]) * scales[parent]
    moved[1:, 2] += joints[BONES["foot"], 2] - moved[BONES["foot"], 2]
    return scales, moved


def _product_table() -> Floats:
    """Row 4i + j is the product of the unit quaternions i and j, in the order w, x, y, z."""
    signed = np.array([1, 2, 3, 4, 2, -1, 4, -3, 3, -4, -1, 2, 4, 3, -2, -1])
    return np.asarray(np.eye(4)[abs(signed) - 1] * np.sign(signed)[:, None])


_PRODUCTS = _product_table()
INVERSE = np.array([1, -1, -1, -1])


def product(first: Floats, *rest: Floats) -> Floats:
    """Of quaternions. The last turn is applied first."""
    for other in rest:
        pairs = first[..., :, None] * other[..., None, :]
        first = pairs.reshape(*pairs.shape[:-2], 16) @ _PRODUCTS
    return first


def about(axis: int, degrees: Floats) -> Floats:
    turn = np.zeros((*np.shape(degrees), 4))
    half = np.radians(degrees) / 2
    turn[..., 0], turn[..., axis + 1] = np.cos(half), np.sin(half)
    return turn


def _matrix_table() -> Singles:
    """From the products of a unit quaternion's parts to the rows of its 3x4 matrix."""
    units = np.eye(4)
    turned = product(units[:, None, None], units[None, None], (units * INVERSE)[None, :, None])
    table = np.zeros((3, 4, 16), np.float32)
    table[:, :3] = turned.reshape(16, 4, 4).T[1:, 1:]
    return table.reshape(12, 16)


_MATRICES = _matrix_table()


def skin_matrices(poses: Singles, joints: Singles, places: Singles) -> Singles:
    """For many figures at once, the 3x4 matrices that carry each bone from rest to the stage.

    A pose is the pelvis's shift in leg lengths, and then a quaternion of any length for each bone.
    A place is x, y, z, the heading in radians, the scale, and the length of a leg.
    """
    # Figures go last, so that numpy's inner loops are long.
    turns, rest = poses.transpose(1, 2, 0).copy(), joints.transpose(1, 2, 0).copy()
    heading, scale, leg = places.T[3:]
    shift = turns[0, :3] * leg
    turns[0] = 0
    turns[0, 0], turns[0, 3] = np.cos(heading / 2), np.sin(heading / 2)
    pairs = (turns / np.einsum("bin,bin->bn", turns, turns)[:, None])[:, :, None] * turns[:, None]
    matrices: Singles = (_MATRICES @ pairs.reshape(len(BONES), 16, -1)).reshape(
        len(BONES), 3, 4, -1
    )
    matrices[:, :, 3] = rest - np.einsum("bijn,bjn->bin", matrices[:, :, :3], rest)
    matrices[0] *= scale
    matrices[0, :, 3] = places.T[:3]
    matrices[1, :, 3] += shift
    for depth in _DEPTHS:
        above = matrices[_PARENT[depth]]
        matrices[depth] = np.einsum("bikn,bkjn->bijn", above[:, :, :3], matrices[depth])
        matrices[depth, :, 3] += above[:, :, 3]
    return matrices.transpose(3, 0, 1, 2)
