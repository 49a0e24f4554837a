"""The game's missiles and skills as rows of ours, going by their function numbers alone."""

from typing import Any

from content.invalid import quote
from content.spells.diablo.calcs import Calcs
from content.spells.diablo.sheets import Line, Sheets
from domain.missiles.definitions import Row

Fields = dict[str, Any]

_ELEMENTS = {
    "": "physical",
    "fire": "fire",
    "cold": "cold",
    "ltng": "lightning",
    "mag": "magic",
    "pois": "poison",
    "burn": "burn",
}
_COLLISIONS = {
    0: ("nobody", "nothing"),
    1: ("player", "walls"),
    2: ("monsters", "walls"),
    3: ("enemies", "walls"),
    5: ("monsters", "walls"),
    6: ("nobody", "walls"),
    8: ("enemies", "obstacles"),
}
_CASTS = {22: "ring", 28: "place", 73: "spiral", 144: "turrets"}
_CHECKS = (0, 4, 14)
"""The start functions that only ask for ammunition, or for room."""
_WHOLE_WEAPON = 128


def _lacks(line: Line, column: str, noun: str = "function") -> Exception:
    return line.gap(column, f"Everwhen has no behaviour for {noun} {line.text(column)}", "lack")


def _yes(line: Line, column: str) -> str:
    return "yes" if line.number(column) else "no"


def element_of(line: Line) -> str:
    if (element := _ELEMENTS.get(line.text("EType").lower())) is None:
        raise _lacks(line, "EType", "the element")
    return element


class Converter:
    def __init__(self, sheets: Sheets) -> None:
        self._sheets = sheets
        self.calcs = Calcs(sheets)

    def _missile_in(self, line: Line, column: str) -> str:
        if not (name := line.text(column)):
            raise line.gap(column, "its function needs a missile here")
        if (missile := self._sheets.missiles.find(name)) is None:
            raise line.gap(column, f"there is no missile {quote(name)}")
        return missile.name

    def damage(self, line: Line) -> Fields:
        fields = {name: self.calcs.need(line, name) for name in Row.FORMULAS}
        return {"element": element_of(line), **fields}

    def missile(self, line: Line) -> Fields:
        speed, gain = line.number("Vel"), line.number("VelLev")
        behaviour = self._flight(line) | self._ending(line) | self._collision(line)
        fields = {
            "id": line.name,
            "cycle": line.number("AnimLen") or None,
            "life": self.calcs.need(line, "life"),
            "speed": f"{speed} + lvl * {gain} / 8" if gain else str(speed),
            **behaviour,
            **self._harm(line),
        }
        if acceleration := line.number("Accel"):
            fields |= {"acceleration": acceleration, "top_speed": line.number("MaxVel")}
        return fields

    def _collision(self, line: Line) -> Fields:
        if (kind := _COLLISIONS.get(line.number("CollideType"))) is None:
            raise _lacks(line, "CollideType", "collision type")
        return {
            "hits": kind[0],
            "stopped_by": kind[1],
            "friendly_fire": _yes(line, "CollideFriend"),
            "size": line.number("Size") or 1,
            "arming": line.number("Activate"),
            "survives": "no" if line.number("CollideKill") else "yes",
            "remembers": _yes(line, "LastCollide"),
            "pierces": _yes(line, "Pierce"),
            "next_hit": line.number("NextDelay") if line.number("NextHit") else None,
        }

    def _flight(self, line: Line) -> Fields:
        match line.number("pSrvDoFunc"):
            case 0 | 1 | 3 | 5:
                return {}
            case 10:
                return {
                    "flight": "storm",
                    "emits": self._missile_in(line, "SubMissile1"),
                    "radius": "spell.clc1",
                    "every": "max(spell.clc2, 1)",
                }
            case 15:
                return {
                    "flight": "emit",
                    "emits": self._missile_in(line, "SubMissile1"),
                    "every": str(max(line.number("Param1"), 1)),
                    "turn": line.number("Param2") % 64,
                }
            case 16:
                until, every = line.number("Param1"), str(max(line.number("Param2"), 1))
                return {"flight": "curl", "until": until, "every": every} if until > 0 else {}
        raise _lacks(line, "pSrvDoFunc")

    def _ending(self, line: Line) -> Fields:
        function = line.number("pSrvHitFunc")
        if function == 0:
            return {}
        if function not in (1, 14, 29):
            raise _lacks(line, "pSrvHitFunc")
        first = line.number("sHitPar1")
        if function == 29:
            leaves = self._missile_in(line, "HitSubMissile1")
            return {"ending": "burst", "leaves": leaves, "stride": min(max(first, 1), 64)}
        of_the_skill = "spell.clc1" if function == 1 else "spell.rng"
        fields = {"ending": "impact", "blast": str(first) if first > 0 else of_the_skill}
        if function == 1 or not line.text("HitSubMissile1"):
            return fields
        return fields | {
            "leaves": self._missile_in(line, "HitSubMissile1"),
            "stride": min(max(line.number("sHitPar2"), 1), 64),
            "leaves_life": "max(spell.ln34, 0)",
        }

    def _harm(self, line: Line) -> Fields:
        fields: Fields = {"flinch": 128 if line.number("GetHit") else 0}
        match line.number("pSrvDmgFunc"):
            case 0:
                pass
            case 3:
                fields["flinch"] = min(max(line.number("dParam1"), 0), 128)
            case 5:
                fields["against_undead"] = line.number("dParam1")
                fields["against_demons"] = line.number("dParam2")
            case _:
                raise _lacks(line, "pSrvDmgFunc")
        if line.number("SrcDamage") > 0 and line.number("SrcDamage") != _WHOLE_WEAPON:
            raise line.gap(
                "SrcDamage", "a missile carries all of a weapon's damage, or none", "lack"
            )
        if lender := self.calcs.lender(line):
            return fields | {"damage_of": lender.name}
        if line.number("MissileSkill"):
            raise line.gap(
                "MissileSkill", "Everwhen needs the skill to be named under Skill", "lack"
            )
        return fields | self.damage(line)

    def spell(self, line: Line) -> tuple[Fields, Fields | None]:
        """With the missile that stands for its turrets, if it has any."""
        function, turret = line.number("srvdofunc"), None
        if function and function not in _CASTS:
            raise _lacks(line, "srvdofunc")
        if not (function or line.text("srvmissile")):
            raise line.gap("srvmissile", "it casts no missile", "lack")
        if function and line.text("srvmissile"):
            raise line.gap(
                "srvmissile", "a spell has a function or a missile here, not both", "lack"
            )
        if line.number("srvstfunc") not in _CHECKS:
            raise _lacks(line, "srvstfunc")
        if line.number("lob"):
            raise line.gap("lob", "Everwhen does not lob missiles", "lack")
        if line.number("SrcDam") > 0:
            raise line.gap(
                "SrcDam", "it deals a weapon's damage, and the arena has no weapons", "lack"
            )
        if function == 144:
            turret = self._turret(line)
            missile = turret["id"]
        else:
            missile = self._missile_in(line, "srvmissilea" if function else "srvmissile")
        fields = {
            "cast": _CASTS.get(function, "shot"),
            "missile": missile,
            "speed": self.calcs.calc(line, "calc1") if function == 22 else "0",
            **{name: self.calcs.need(line, name) for name in ("mana", "delay")},
        }
        return fields | self.damage(line), turret

    def _turret(self, line: Line) -> Fields:
        """The game's heads are monsters, whose minds are not in these tables."""
        name = line.text("sumskill1")
        if (skill := self._sheets.skills.find(name)) is None:
            raise line.gap("sumskill1", f"there is no skill {quote(name)}")
        if skill.number("srvdofunc") or not skill.text("srvmissile"):
            raise line.gap(
                "sumskill1", f"a turret fires one missile, and {quote(name)} does not", "lack"
            )
        self.calcs.made(line)["turret_level"] = self.calcs.calc(line, "sumsk1calc")
        return {
            "id": f"{line.name} head",
            "life": "spell.ln12",
            "hits": "nobody",
            "flight": "turret",
            "emits": self._missile_in(skill, "srvmissile"),
            "child_level": "spell.turret_level",
            "every": "10",
            "radius": "25",
            "chance": 60,
        }
