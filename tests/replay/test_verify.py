import attrs
import pytest

import everwhen
from domain import reduce
from domain.clock import agenda
from everwhen.commands import Advance
from tests.support.saves import tamper


def test_a_sound_save_has_every_command_run_once(branched, save):
    with everwhen.open(save, readonly=True) as game:
        assert game.verify() == (950, None, ())
        assert game.verify("twig") == (400, None, ())


def test_workers_give_the_same_verdict(branched, save, monkeypatch):
    monkeypatch.setattr("replay.verify._JOB_EVENTS", 100)
    tamper(save, "DELETE FROM events WHERE id IN ((1 << 32) + 333, (2 << 32) + 310)")
    steps = []

    with everwhen.open(save, readonly=True) as game:
        verdict = game.verify(workers=2, progress=lambda done, _: steps.append(done))
        assert verdict == game.verify(workers=1)

    assert verdict.first_divergence[:3] == (333, "side", "damage")
    assert len(steps) > 4 and steps == sorted(steps)


def once_late(monkeypatch, twist):
    """Change the rule for time, from 20 s on."""

    def advance(draft, command):
        agenda.advance(draft, command)
        if draft.now >= 20_000:
            twist(draft)

    monkeypatch.setitem(reduce.RULES, Advance, advance)


def overcharge(draft):
    draft["clock"] = attrs.evolve(draft["clock"], balance=draft["clock"].balance - 1)


@pytest.mark.parametrize(
    ("twist", "kind", "key", "field"),
    [
        (overcharge, "nondeterminism", "clock", "balance"),
        (lambda draft: draft.report("surprise"), "nondeterminism", None, "facts."),
        (lambda draft: 1 // 0, "crash", None, ""),
    ],
)
def test_a_reducer_that_differs_is_named_with_the_first_field(
    branched, save, monkeypatch, twist, kind, key, field
):
    once_late(monkeypatch, twist)

    with everwhen.open(save, readonly=True) as game:
        seq = next(game.log(types=["advance"], since_ms=20_000)).seq
        checked, found, _ = game.verify()

    assert (checked, found.seq, found.kind, found.key) == (seq - 1, seq, kind, key)
    assert (found.field or "").startswith(field)
    if key:
        assert found.saved == found.replayed + 1 == branched["main"][seq]["clock"].balance
