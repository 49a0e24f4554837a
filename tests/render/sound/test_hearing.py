import io
import os
import subprocess
import sys
import wave
from pathlib import Path

import numpy as np
import pytest

import everwhen
from content.check_sounds import FACTS
from domain import commands as do
from events.commands import parse_command
from render.encoder import find_ffmpeg
from render.projection import project
from render.settings import Settings
from render.sound import mixer as mixing
from render.sound.cues import Ear, Shot, Source
from render.sound.director import Director
from render.sound.foley import FACT_SOUNDS
from render.sound.passing import passed
from render.sound.synth import Patch, synthesise
from render.sound.synth.signals import RATE, pcm
from render.sound.tape import Tape, record
from replay.moment import Cursor
from replay.playhead import Playhead
from tests.support.assets import with_assets, written
from tests.support.maps import LEVEL, Draft, survey_of
from tests.support.packs import drawn_files

ROOT = Path(__file__).parents[3]
FRAME_MS = 50


class Voice:
    def __init__(self, source, level, loop_from):
        self.source, self.level, self.loop_from, self.stopped = source, level, loop_from, False
        self.name = source.file or source.ours.name

    def set(self, level, pan):
        self.level = level

    def is_over(self):
        return False

    def stop(self):
        self.stopped = True


class Listener:
    """A playhead that is followed as the window's is, with an output that takes notes."""

    def __init__(self, game):
        self.game, self.playhead, self.voices = game, Playhead(game), []
        self.mixer = mixing.Mixer(self)
        self.director = Director(self.mixer)
        self.playhead.touch()
        self.run(FRAME_MS)

    def start(self, source, level, pan, loop_from):
        self.voices.append(Voice(source, level, loop_from))
        return self.voices[-1]

    def run(self, ms):
        """The effects that began."""
        head, first = self.playhead, len(self.voices)
        for _ in range(ms // FRAME_MS):
            head.tick(FRAME_MS)
            moment, rate = head.moment, 0 if head.paused and not head.rewinding else head.rate
            frame = project(moment.content, moment.cells)
            self.director.follow(FRAME_MS, self.game, moment, frame, rate)
        return [voice.name for voice in self.voices[first:] if voice.loop_from is None]

    @property
    def beds(self):
        return {v.name: v for v in self.voices if v.loop_from is not None and not v.stopped}


@pytest.fixture
def town(save):
    with everwhen.new(save, seed=1) as game:
        yield Listener(game)


def free(town):
    town.playhead.act(do.Skip())
    town.playhead.act(do.CloseDialogue())
    return town.run(500)


def test_a_fact_sounds_once_in_play_and_never_in_a_scrub(town):
    head = town.playhead
    assert free(town) == []
    start = head.cursor
    town.run(100)
    head.act(do.Jump())
    assert town.run(1500) == ["jump", "land"]

    head.hold_rewind(True)
    assert town.run(400) == []
    assert "rewind" in town.beds
    head.hold_rewind(False)
    for cursor in (start, None, start):
        head.seek(cursor)
        assert town.run(100) == []
    for _ in range(8):
        head.step(1)
        assert town.run(50) == []
    assert "rewind" not in town.beds

    for speed, heard in ((4, []), (1, ["jump", "land"])):
        head.seek(start)
        town.run(50)
        head.speed = speed
        head.play()
        assert town.run(1400 // speed) == heard


@pytest.mark.parametrize("frame_ms", [37, 480])
def test_the_facts_passed_are_those_recorded_whatever_the_frame_rate(town, frame_ms):
    free(town)
    game, head = town.game, town.playhead
    head.commit()
    first, last, heard = game.seq + 1, head.moment, []
    head.act(parse_command({"type": "spawn", "monster": "hound", "count": 2}))
    for _ in range(3400 // frame_ms):
        head.tick(frame_ms)
        heard += passed(game, last, head.moment)
        last = head.moment
    head.commit()
    assert heard == [fact for event in game.events(first) for fact in event.facts]
    assert "hit.taken" in {fact.event for fact in heard}


def test_another_branch_is_no_continuation_and_a_long_wait_is_one_sound(town):
    free(town)
    game, fork = town.game, town.game.seq
    game.execute(do.Jump())
    before = game.at()
    game.branch(at=fork)
    game.execute(do.Advance(10))
    game.execute(do.Jump())
    assert passed(game, before, game.at()) is None
    game.execute(do.Advance(1000))
    before = game.at()
    game.execute(do.WaitUntil(int(project(before.content, before.cells).story_seconds) + 7200))
    assert [fact.event for fact in passed(game, before, game.at())] == ["wait.finished"]


def test_music_follows_the_story_the_place_and_a_seek(town):
    head = town.playhead
    town.run(1500)
    cue = head.moment.time_ms - 100
    assert "story" in town.beds and not {"town", "interior"} & set(town.beds)
    free(town)
    town.run(2000)
    (usual,) = {"town", "interior", "story"} & set(town.beds)
    head.act(parse_command({"type": "spawn", "monster": "hound", "count": 1}))
    town.run(3500)
    assert "fight" in town.beds and usual not in town.beds

    level = town.beds["fight"].level
    head.pause()
    town.run(1000)
    assert 0 < town.beds["fight"].level < level / 2
    head.seek(town.game.cursor_at_time(cue))
    town.run(2500)
    assert not {"story", "fight", usual} & set(town.beds)
    head.play()
    town.run(100)
    assert town.beds["story"].loop_from == pytest.approx(cue / 1000, abs=0.2)


def test_voices_are_capped_and_follow_the_volumes(town):
    mixer, first = town.mixer, len(town.voices)
    mixer.set_volumes(Settings(music_volume=0))
    shots = [Shot(Source(Patch("effect", f"sound {n}"))) for n in range(500)]
    mixer.fire(shots)
    assert len(town.voices) - first == mixing.MOST_AT_ONCE
    for n in range(200):
        mixer.fire(shots[n * 2 :])
        town.run(FRAME_MS * (n % 4 == 0))
        assert sum(v.loop_from is None and not v.stopped for v in town.voices) <= 36
    assert "story" not in town.beds


def test_what_is_to_the_east_is_on_the_right_until_the_camera_turns():
    assert Ear(0, 0).pan((9, 0)) > 0.7 and Ear(0, 0, 180).pan((9, 0)) < -0.7
    assert Ear(0, 0, 90).pan((0, -9)) > 0.7
    assert 1 == Ear(0, 0).level((2, 0)) > Ear(0, 0).level((15, 0)) > Ear(0, 0).level((40, 0)) == 0


def tone(pitch):
    data = io.BytesIO()
    with wave.open(data, "wb") as out:
        out.setparams((1, 2, 8000, 0, "NONE", ""))
        out.writeframes(pcm(np.sin(np.arange(8000) / 8000 * 2 * np.pi * pitch) / 4))
    return data.getvalue()


@pytest.fixture(scope="module")
def ogg():
    command = [
        find_ffmpeg(),
        *["-v", "error", "-i", "pipe:", "-c:a", "libvorbis", "-f", "ogg", "pipe:"],
    ]
    return subprocess.run(command, input=tone(1500), capture_output=True, check=True).stdout


def own_pack(folder, ogg, placed=(), **sounds):
    files = with_assets(drawn_files("@....."), {"sounds": sounds}, {"sounds": list(placed)})
    return written(folder, files | {"s/a.wav": tone(1000), "s/b.ogg": ogg})


def test_a_packs_files_are_heard_where_it_says_and_ours_when_they_are_gone(tmp_path, save, ogg):
    placed = [
        {"file": "s/a.wav", "at": [7, 1.5], "range": 9},
        {"ambience": "fire", "at": [40, 1], "range": 9},
    ]
    folder = own_pack(tmp_path / "pack", ogg, placed, music={"interior": "s/b.ogg"})
    assert everwhen.check(folder) == []
    out = io.BytesIO()
    with everwhen.new(save, folder, seed=1) as game:
        record(game, [(Cursor(0), 1)] * 60, 20, out)
        assert set(Listener(game).beds) == {"s/a.wav", "s/b.ogg", "wind-indoors"}
        assets = game.content.assets
    left, right = np.abs(np.fft.rfft(np.frombuffer(out.getvalue(), "<i2").reshape(-1, 2)[-RATE:].T))
    assert set(np.argsort(right)[-2:]) == {1000, 1500}
    assert right[1000] > 3 * left[1000]

    (folder / "s/b.ogg").unlink()
    tape, ours = Tape(), Patch("effect", "click")
    tape.start(Source(ours, "s/b.ogg", assets), 1, 1, None)
    assert tape.run(900)[:, 1] == pytest.approx(synthesise(ours)[:900], abs=0.001)


def test_check_names_each_bad_file_and_key(tmp_path, ogg):
    bad = {
        "s/short.wav": (tone(1)[:900], "cut short"),
        "s/text.wav": (b"hello", "not a WAV"),
        "s/alaw.wav": (tone(1)[:20] + b"\6" + tone(1)[21:], "neither PCM"),
        "s/short.ogg": (ogg[:-9], "cut short"),
        "s/flipped.ogg": (ogg[:-9] + bytes([ogg[-9] ^ 1]) + ogg[-8:], "damaged near"),
        "s/opus.ogg": (ogg[:28] + b"OpusHead" + ogg[36:], "not Vorbis"),
    }
    facts = {f"item.gained/{n}": path for n, path in enumerate((*bad, "s/none.ogg"))}
    folder = own_pack(tmp_path / "files", ogg, facts=facts)
    for path, (data, _) in bad.items():
        (folder / path).write_bytes(data)
    told = "\n".join(map(str, everwhen.check(folder))).splitlines()
    assert len(told) == len(facts)
    for path, (_, cause) in bad.items():
        assert any(path in line and cause in line for line in told)

    wrong = {"facts": {"item.gaind": "s/a.wav"}, "music": {"moon": "s/a.wav"}}
    told = str(
        everwhen.check(own_pack(tmp_path / "keys", ogg, [{"at": [1, 1], "range": 2}], **wrong))
    )
    assert all(word in told for word in ("item.gained", "moon", "needs"))


def test_every_fact_with_a_sound_can_be_given_another():
    assert set(FACT_SOUNDS) <= set(FACTS)


PLAY = """
import time
from render.settings import Settings
from render.sound.player import Sound
sound = Sound()
for _ in range({}):
    sound.play("refuse")
    sound.tick(20, Settings(music_volume=0))
    time.sleep(0.02)
sound.close()
"""


@pytest.mark.parametrize("driver", ["wave", "none"])
def test_the_device_plays_even_with_no_cache_and_without_one_nothing_is_said(tmp_path, driver):
    out, settings = tmp_path / "out.wav", tmp_path / "openal.conf"
    settings.write_text(f"[general]\nsample-type=int16\n[wave]\nfile={out}\n")
    changed = {
        "ALSOFT_DRIVERS": driver,
        "ALSOFT_CONF": str(settings),
        "XDG_CACHE_HOME": str(settings),
    }
    script = PLAY.format(50 if driver == "wave" else 1)
    done = subprocess.run(
        [sys.executable, "-c", script], env=os.environ | changed, cwd=ROOT, capture_output=True
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    if driver == "wave":
        assert 1000 < np.abs(np.frombuffer(out.read_bytes()[100:], "<i2")).max() < 20_000


def test_an_imported_maps_sounds_repeat_at_their_interval_within_their_range(tmp_path, save):
    draft = Draft()
    for id_, name, reach in ((1, "near", 100_000), (2, "far", 100)):
        file = f"sound/{name}.wav"
        draft.define(id_, "Ambience", AmbienceSoundVector=file, PlayType="STEP", PlayInterval=2)
        draft.files[file] = tone(500 * id_)
        draft.sounds.append(f"500 -700 {LEVEL / 2} {id_} {reach} 0.25")
    near, _ = survey_of(draft.imported(tmp_path)[1]).plan.sounds
    with everwhen.new(save, tmp_path / "pack", seed=1) as game:
        listener = Listener(game)
        listener.playhead.act(parse_command({"type": "walk", "heading": 0}))
        heard = listener.run(4600)
    assert [name for name in heard if name.endswith(".wav")] == [near.file] * 2
    assert {"wild", "wild-night"} & set(listener.beds)
