"""Each indexed answer is compared with a scan of the worlds that the reducer made."""

import random

import pytest
from PIL import Image

import everwhen
from replay.fields import pick, plain


@pytest.fixture
def twig(branched, save, monkeypatch):
    """The deepest branch, and its plain worlds."""
    monkeypatch.setattr("replay.blame._FIRST_WINDOW", 16)
    with everwhen.open(save, readonly=True, branch="twig") as game:
        yield game, [{k: plain(cell) for k, cell in world.items()} for world in branched["twig"]]


def changed_at(worlds, key, field=None):
    values = [pick(world.get(key), field) for world in worlds]
    return [seq for seq in range(1, len(values)) if values[seq] != values[seq - 1]]


def test_blame_of_every_cell_and_field(twig):
    game, worlds = twig
    cells = {key: cell for world in worlds for key, cell in world.items()}

    assert cells.keys() - worlds[-1].keys(), "some cell should come and go"
    for key, cell in cells.items():
        for field in (None, *cell):
            found = game.blame(key, field, limit=None)
            assert [b.seq for b in found] == changed_at(worlds, key, field)[::-1], (key, field)
            assert [b.before for b in found] == [
                pick(worlds[b.seq - 1].get(key), field) for b in found
            ]


@pytest.mark.parametrize("field", ["motion.end", "tile.0"])
def test_blame_of_an_inner_field_up_to_an_event(twig, field):
    game, worlds = twig
    expected = changed_at(worlds[:311], "actor/player", field)[::-1]

    assert len(expected) > 20
    assert [b.seq for b in game.blame("actor/player", field, at=310)] == expected[:20]


def test_diff_of_any_two_moments_on_any_branches(branched, save):
    chance = random.Random(1)
    moments = [(name, seq) for name, run in branched.items() for seq in range(len(run))]
    with everwhen.open(save, readonly=True) as game:
        for _ in range(100):
            pair = chance.sample(moments, 2)
            a, b = (branched[name][seq] for name, seq in pair)

            changes = game.diff(*(f"{name}:{seq}" for name, seq in pair))

            keys = sorted(key for key in a | b if a.get(key) != b.get(key))
            assert changes == [(key, plain(a.get(key)), plain(b.get(key))) for key in keys]
        assert game.diff("leaf", "twig:350") == game.diff("side", "side:450") == []


IN_SHED = {"cell": "actor/player", "field": "scene", "equals": "shed"}
CONDITIONS = [
    ({"var": "hired", "equals": False}, lambda w: not w["var/hired"]["value"]),
    ({"task": "bearings", "step": "meet"}, lambda w: len(w["task/bearings"]["done"]) == 1),
    (IN_SHED, lambda w: w["actor/player"]["scene"] == "shed"),
    (
        {"cell": "actor/player", "field": "motion", "exists": True},
        lambda w: w["actor/player"]["motion"],
    ),
    (
        {"cell": "time", "field": "ms", "above": 9000, "atMost": 30_000},
        lambda w: 9000 < w["time"]["ms"] <= 30_000,
    ),
    (
        {"cell": "inventory/player", "field": "items", "contains": "coin"},
        lambda w: "coin" in dict(w["inventory/player"]["items"]),
    ),
    (
        {"all": [{"not": IN_SHED}, {"any": [IN_SHED, {"var": "hired", "equals": True}]}]},
        lambda w: w["actor/player"]["scene"] != "shed" and w["var/hired"]["value"],
    ),
]


@pytest.mark.parametrize(("condition", "holds"), CONDITIONS)
def test_find_gives_the_first_and_the_last(twig, condition, holds):
    game, worlds = twig
    assert 0 < sum(bool(holds(world)) for world in worlds) < len(worlds)

    for first, last in ((0, 400), (37, 333), (250, 250)):
        seqs = [seq for seq in range(first, last + 1) if holds(worlds[seq])] or [None]
        found = (game.find(condition, first, last, latest=latest) for latest in (False, True))
        assert [event and event.seq for event in found] == [seqs[0], seqs[-1]]


@pytest.mark.parametrize(
    ("condition", "words"),
    [
        ("__import__('os')", "not JSON"),
        ({"var": "hried", "equals": True}, 'did you mean "hired"'),
        ({"any": [{"cell": "clock", "field": "life", "below": 1}]}, r"any\[0\].*balance"),
        ({"cell": "clock", "field": "balance"}, "give equals"),
        ({"cell": "actor/nobody", "exists": True}, "never had a cell"),
        ({"all": {}}, "expected a list"),
        ('{"not":' * 99 + "1" + "}" * 99, "nested too deeply"),
    ],
)
def test_a_bad_condition_names_its_cause(twig, condition, words):
    with pytest.raises(everwhen.EverwhenError, match=words):
        twig[0].find(condition)


def test_a_series_has_each_change_and_both_ends(twig, tmp_path):
    game, worlds = twig
    seqs = sorted({10, *(s for s in changed_at(worlds, "clock", "balance") if s > 10), 400})

    samples = list(game.series("clock", "balance", 10))
    game.plot("clock", "balance", tmp_path / "life.png")

    assert samples == [(s, worlds[s]["time"]["ms"], worlds[s]["clock"]["balance"]) for s in seqs]
    with Image.open(tmp_path / "life.png") as chart:
        colours = {colour[:3]: count for count, colour in chart.getcolors(2**16)}
    assert colours[0xF0, 0xC8, 0x78] > 1000


def test_log_filters(twig):
    game, worlds = twig
    events = list(game.log())

    def seqs(**filters):
        found = [event.seq for event in game.log(**filters)]
        assert 0 < len(found) < len(events)
        return found

    since, until = events[100].time_ms, events[330].time_ms
    assert seqs(since_ms=since, until_ms=until) == [
        e.seq for e in events if since <= e.time_ms <= until
    ]
    assert seqs(types=["choose", "interact"], facts=["choice.*"]) == [
        e.seq for e in events if "choice.confirmed" in [fact.event for fact in e.facts]
    ]
    assert seqs(actors="player") == changed_at(worlds, "actor/player")
    spoken = {e.seq for e in events if e.command.get("target") == "foreman"}
    assert spoken and spoken <= set(seqs(actors=["foreman"]))
    assert [e.seq for e in game.log(refused=True)] == [e.seq for e in events if not e.ok]
