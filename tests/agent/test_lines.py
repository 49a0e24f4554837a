"""`everwhen agent`, as another program meets it."""

import json
import subprocess
import sys
from contextlib import contextmanager

import everwhen


@contextmanager
def talking_to(save, *options):
    everwhen.new(save).close()
    command = [sys.executable, "-m", "everwhen", "agent", save, *options]
    with subprocess.Popen(command, stdin=-1, stdout=-1, encoding="utf-8") as process:

        def ask(request):
            line = request if isinstance(request, str) else json.dumps(request)
            print(line, file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield ask
    assert process.returncode == 0


def test_a_program_plays_the_player_a_line_at_a_time(tmp_path):
    with talking_to(tmp_path / "run") as ask:
        assert {"type": "skip"} in ask({"type": "legal"})["legal"]
        dialogue = ask({"type": "skip"})["observation"]["dialogue"]
        assert ask({"type": "choose", "choice": dialogue["choices"][0]["id"]})["ok"]
        assert ask({"type": "choose", "choice": "no such"})["ok"] is False
        for wrong in ("{", "[]", {"type": "give", "item": "apple"}):
            assert ask(wrong)["code"] == "malformed"
        assert "no key but type" in ask({"type": "observe", "actor": "pip"})["error"]
        answer = ask({"type": "advance", "ms": 60_000})
        seen = {one["id"] for one in answer["observation"]["seen"]}
        assert answer["observation"] == ask({"type": "observe"})["observation"]

    with everwhen.open(tmp_path / "run", readonly=True) as game:
        assert (game.seq, game.at().hash) == (4, answer["hash"])
        assert {fact.get("entityId") for fact in game.event().facts} - seen - {None}
        assert {fact.get("entityId") for fact in answer["facts"]} <= {*seen, None}


def test_a_program_plays_a_townsperson(tmp_path):
    with talking_to(tmp_path / "run", "--as", "pip") as ask:
        x, y = ask({"type": "advance", "ms": 500})["observation"]["position"]
        step = next(c for c in ask({"type": "legal"})["legal"] if c["type"] == "step")
        assert ask({"type": "step", "dx": step["dx"], "dy": step["dy"]})["ok"]
        assert ask({"type": "say", "text": "几点了?"})["facts"][0]["text"] == "几点了?"
        after = ask({"type": "advance", "ms": 5000})["observation"]
        assert after["position"] == [x + step["dx"], y + step["dy"]]
        assert "inventory" not in after
        assert ask({"type": "skip"})["code"] == "malformed"

    with everwhen.open(tmp_path / "run", readonly=True) as game:
        assert game.event().command == {"type": "leavePart", "actor": "pip"}
        assert game.verify().ok
