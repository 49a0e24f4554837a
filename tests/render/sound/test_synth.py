from typing import get_args

import numpy as np
import pytest

from domain.space.sounds import DOINGS, GROUNDS, PLACES, Ambience
from render.sound.foley import FACT_SOUNDS
from render.sound.synth import Patch, synthesise
from render.sound.synth.ambience import LOOPS
from render.sound.synth.composer import STYLES, compose
from render.sound.synth.effects import EFFECTS
from render.sound.synth.signals import RATE


def test_every_name_that_is_asked_for_has_a_recipe():
    assert {*DOINGS, *FACT_SOUNDS.values(), *(f"step-{one}" for one in GROUNDS)} <= set(EFFECTS)
    assert set(get_args(Ambience)) <= set(LOOPS)
    assert set(PLACES) <= set(STYLES)


def test_no_effect_is_loud_off_centre_or_cut_off():
    for name in EFFECTS:
        samples = synthesise(Patch("effect", name))
        assert 0.04 < np.abs(samples).max() < 0.45, name
        assert max(abs(samples.mean()), *np.abs(samples[[0, 1, -2, -1]])) < 0.001, name


def test_a_take_is_always_the_same_and_unlike_the_next():
    first, again, other = (synthesise(Patch("effect", "hit", take)) for take in "001")
    assert np.array_equal(first, again)
    assert not np.allclose(first[:2000], other[:2000], atol=0.01)


@pytest.mark.parametrize(("way", "pitch"), [("left", 523.25), ("up", 659.26), ("right", 783.99)])
def test_the_notes_of_a_lesson_are_in_tune(way, pitch):
    spectrum = np.abs(np.fft.rfft(synthesise(Patch("effect", f"note-{way}")), 4 * RATE))
    assert spectrum.argmax() / 4 == pytest.approx(pitch, rel=0.004)


@pytest.mark.parametrize(
    "patch",
    [*(Patch("ambience", one) for one in ("water", "rain-indoors")), Patch("music", "fight")],
)
def test_a_loop_has_no_seam(patch):
    loop = synthesise(patch)
    bends = np.abs(np.diff(np.concatenate((loop[-400:], loop[:400])), 2, axis=0)).max(axis=1)
    assert bends[398:400].max() <= np.delete(bends, [398, 399]).max()
    assert np.abs(loop[-400:]).max() > 0.003


def test_a_performers_piece_has_died_away_when_its_time_is_up():
    piece = synthesise(Patch("music", "bard", "reel", 12_000))
    assert len(piece) == 12 * RATE
    assert piece[-RATE // 4 :].std() < piece.std() / 50


@pytest.mark.parametrize("name", STYLES)
def test_a_tune_fits_its_chords_moves_by_small_steps_and_comes_home(name):
    style = STYLES[name]
    for seed in "abcdef":
        notes = list(compose(style, seed))
        tune = [note for note in notes if note.part == "lead"]
        roots = {note.beat: note.pitch for note in notes if note.part == "bass"}
        assert {(n.pitch - roots[n.beat]) % 12 for n in tune if n.beat in roots} <= {0, 3, 4, 7}
        assert (tune[-1].pitch - style.tonic) % 12 == 0
        assert 1 < np.abs(np.diff([note.pitch for note in tune])).mean() < 4
