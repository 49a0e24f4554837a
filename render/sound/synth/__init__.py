"""Every sound of our own, as a function of its name."""

from typing import Literal, NamedTuple

import numpy as np
from xxhash import xxh3_64_intdigest

from render.sound.synth.ambience import ambience
from render.sound.synth.band import music
from render.sound.synth.effects import effect
from render.sound.synth.signals import Samples


class Patch(NamedTuple):
    kind: Literal["effect", "ambience", "music"]
    name: str
    """Of a recipe, or of a style of music."""
    seed: str = ""
    ms: int = 0
    """The length of a piece of music that ends."""


def synthesise(patch: Patch) -> Samples:
    """An effect is mono, and the others are stereo."""
    seed = f"{patch.name}/{patch.seed}"
    dice = np.random.default_rng(xxh3_64_intdigest(seed.encode(errors="replace")))
    if patch.kind == "music":
        return music(patch.name, seed, dice, patch.ms)
    return effect(patch.name, dice) if patch.kind == "effect" else ambience(patch.name, dice)
