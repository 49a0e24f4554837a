"""What the names in the game's formulas stand for."""

from collections.abc import Mapping


def _parameter(number: int) -> str:
    return f"par{number}" if number < 10 else f"pa{number}"


def _curves(line: str, curve: str, first: str, second: str) -> dict[str, str]:
    """A value that grows with the level in a straight line, and one with diminishing returns."""
    return {
        line: f"{first} + (lvl - 1) * {second}",
        curve: f"min({first} + ({second} - {first}) * 110 * lvl / (lvl + 6) / 100, {second})",
    }


SKILL_NUMBERS: Mapping[str, str] = {_parameter(n): f"Param{n}" for n in range(1, 21)}
"""Each is a number in a column."""

SKILL_CALCS: Mapping[str, str] = {
    **{f"clc{n % 10}": f"calc{n}" for n in range(1, 11)},
    **{f"ast{n}": f"aurastatcalc{n}" for n in range(1, 7)},
    **{f"pst{n}" if n < 10 else f"ps{n}": f"passivecalc{n}" for n in range(1, 15)},
    "len": "auralencalc",
    "rng": "aurarangecalc",
    "pets": "petmax",
    "skpt": "skpoints",
}
"""Each is a formula in a column."""

_DAMAGE = {
    "edns": "low",
    "edxs": "high",
    "edmn": "low / 256",
    "edmx": "high / 256",
    "edln": "duration",
}
_PAIRS = ("12", "34", "56", "78", "91", "21", "43", "65", "87", "92")

SKILL_FORMULAS: Mapping[str, str] = {
    **_DAMAGE,
    **{
        name: text
        for n, pair in enumerate(_PAIRS)
        for name, text in _curves(
            f"ln{pair}", f"dm{pair}", _parameter(2 * n + 1), _parameter(2 * n + 2)
        ).items()
    },
    # With mastery, which no caster here has.
    "enms": "low",
    "exms": "high",
    "enma": "low / 256",
    "exma": "high / 256",
    "edma": "duration",
    "pnms": "physical_low",
    "pxms": "physical_high",
    "pnma": "physical_low / 256",
    "pxma": "physical_high / 256",
    "usmc": "mana",
    "mana_points": "mana / 256",
}
"""Each is a formula of ours."""

DESCRIBED: Mapping[str, tuple[int, str]] = {
    **{
        f"m{n}{ending}": (n, name)
        for n in (1, 2, 3)
        for ending, name in (("en", "edmn"), ("ex", "edmx"), ("el", "edln"), ("rn", "life"))
    },
    **{code: (n, "low") for n, code in enumerate(("m1eo", "m2eo", "me3o"), start=1)},
    **{code: (n, "high") for n, code in enumerate(("m1ey", "m2ey", "me3y"), start=1)},
}
"""Each is a value of a missile that SkillDesc.txt names."""

LACKING = frozenset({"toht", "mps", "math", "madm", "macr", "mael", "mapi", "manc", "mair", "sctk"})
"""The game knows these, and Everwhen has nothing for them to stand for."""

MISSILE_NUMBERS: Mapping[str, str] = {
    f"{code}{n}": f"{column}{n}"
    for code, column, count in (
        ("par", "Param", 5),
        ("cpa", "CltParam", 5),
        ("hpa", "sHitPar", 3),
        ("chp", "cHitPar", 3),
        ("dpa", "dParam", 2),
    )
    for n in range(1, count + 1)
}

MISSILE_FORMULAS: Mapping[str, str] = {
    **_DAMAGE,
    **_curves("sl12", "sd12", "par1", "par2"),
    **_curves("sl34", "sd34", "par3", "par4"),
    **_curves("cl12", "cd12", "cpa1", "cpa2"),
    **_curves("cl34", "cd34", "cpa3", "cpa4"),
    **_curves("shl1", "shd1", "hpa1", "hpa2"),
    **_curves("chl1", "chd1", "chp1", "chp2"),
    **_curves("dl12", "dd12", "dpa1", "dpa2"),
    "dmns": "physical_low",
    "dmxs": "physical_high",
    "damn": "physical_low / 256",
    "damx": "physical_high / 256",
    "rang": "life",
}
