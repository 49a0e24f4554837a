"""Where each of the body's gauges is heading, and how fast, as things now stand."""

from collections import Counter

from attrs import evolve

from domain.body import cells as body
from domain.body.ailments import risks_behind
from domain.body.cells import BODY, FULL, HEALTH_KEYS, POINT, TENTH, WARMTH_KEYS, WETNESS, Body
from domain.body.definitions import Survival
from domain.body.exposure import exposure, settles_at
from domain.body.gauges import aim, level
from domain.body.language import ARMS, CORE, LEGS, PARTS
from domain.climate.nature import WHOLE
from domain.draft import Draft
from domain.shapes import HOUR_SECONDS
from domain.space.cells import SEATED

_ROOM_TEMPERATURE = 200
_STEP = 5
"""Per cent. Speeds change in steps, so that a stride is seldom planned again."""


class Rates:
    """`seconds` of story time pass in `per_ms`."""

    def __init__(self, draft: Draft, rules: Survival, seconds: int, per_ms: int) -> None:
        self._draft, self._rules, self._pace = draft, rules, (seconds * 1000, per_ms)
        self._body: Body = draft[BODY]
        self._world = exposure(draft.content, rules, draft)
        self._resting = bool(self._body.posture or draft.get(SEATED))
        self._stages = {
            case: rules.ailments[case.id].stages[case.stage] for case in self._body.cases
        }
        self._fever = max((stage.fever for stage in self._stages.values()), default=0)
        self._empty = {
            name: need
            for name, need in rules.needs.items()
            if not level(draft, body.need_key(name))
        }
        self._health = {part: level(draft, key) for part, key in HEALTH_KEYS.items()}
        self._whole = rules.health.points * POINT

    def set_all(self) -> None:
        self._warmth()
        self._wetness()
        self._needs()
        self._risks()
        self._courses()
        harm = self._harm()
        legs, arms = self._strength(LEGS), self._strength(ARMS)
        self._draft[BODY] = evolve(self._body, legs=legs, arms=arms, harm=harm)

    def _aim(self, key: str, limit: int, an_hour: int) -> None:
        """`an_hour` is for a story hour."""
        aim(self._draft, key, limit, -(-an_hour * self._pace[0] // self._pace[1]))

    def _warmth(self) -> None:
        rules = self._rules
        for part, key in WARMTH_KEYS.items():
            goal = (settles_at(rules, part, self._world.felt[part]) + self._fever) * TENTH
            # In whole degrees, so that the rate seldom changes on the way.
            gap = (abs(goal - level(self._draft, key)) // (10 * TENTH) + 1) * 10 * TENTH
            self._aim(key, goal, gap * HOUR_SECONDS // rules.warmth.settling_seconds)

    def _wetness(self) -> None:
        warmth, air = self._rules.warmth, self._world.air
        falling = (air.rain + air.snow // 8) * (100 - self._world.waterproof) // 100
        heat = max(air.temperature + 2 * self._world.fire + air.wind // 2, 0) // 50 * 50 + 50
        drying = FULL * HOUR_SECONDS // warmth.drying_seconds * heat // (_ROOM_TEMPERATURE + 50)
        soaking = FULL * HOUR_SECONDS // warmth.soaking_seconds * (falling // 50 * 50) // WHOLE
        self._aim(WETNESS, FULL if soaking > drying else 0, abs(soaking - drying))

    def _needs(self) -> None:
        rules, world, posture = self._rules, self._world, self._body.posture
        floor = rules.haven.needs * FULL // 100 * world.in_haven
        sweating = world.felt["chest"] > rules.warmth.comfort[1]
        for name, need in rules.needs.items():
            key = body.need_key(name)
            if name == "energy" and posture in ("bed", "sleep"):
                seconds = rules.rest.sleep_seconds * (2 if posture == "bed" else 3) // 2
                self._aim(key, FULL, FULL * HOUR_SECONDS // seconds)
                continue
            share = need.running if world.running else need.resting if self._resting else 100
            if name == "water":
                share = max(share, need.running * sweating)
                share += sum(stage.thirst for stage in self._stages.values())
            rate = FULL * HOUR_SECONDS * share // (100 * need.seconds)
            self._aim(key, min(floor, level(self._draft, key)), rate)

    def _risks(self) -> None:
        draft, risks = self._draft, self._rules.risks
        chest = level(draft, WARMTH_KEYS["chest"]) // TENTH - self._fever
        limb = min(level(draft, WARMTH_KEYS[part]) for part in (*ARMS, *LEGS)) // TENTH
        air = self._world.air.temperature + self._world.fire
        air += self._rules.haven.warmth * self._world.in_haven
        water = level(draft, body.need_key("water")) * 100
        growing = {
            "cold": chest < risks["cold"].threshold,
            "heat": chest > risks["heat"].threshold and self._is_sweltering(),
            "dehydration": water < risks["dehydration"].threshold * FULL,
            "wet-cold": air < risks["wet-cold"].threshold and level(draft, WETNESS) > FULL // 2,
            "frostbite": limb < risks["frostbite"].threshold,
        }
        for name, risk in risks.items():
            seconds = risk.rise_seconds if growing[name] else risk.fall_seconds
            self._aim(body.risk_key(name), FULL * growing[name], FULL * HOUR_SECONDS // seconds)

    def _is_sweltering(self) -> bool:
        """As opposed to cooling from a fever that has just ended."""
        return self._world.felt["chest"] > self._rules.warmth.comfort[1]

    def _courses(self) -> None:
        """Rest hastens the end of an ailment, and so does the end of the risk that caused it."""
        for case in self._body.cases:
            risks = [level(self._draft, key) for key in risks_behind(self._rules, case.id)]
            chronic = self._rules.ailments[case.id].chronic
            quick = max(risks) < FULL // 2 if risks else self._resting and not chronic
            share = self._rules.rest.recovery if quick else 100
            self._aim(body.course_key(case.id), 0, HOUR_SECONDS * share // 100)

    def _harm(self) -> str:
        """Sets the rate of each part's health, and names what takes the most, if any is going."""
        rules, health = self._rules, self._health
        living = [part for part in PARTS if health[part]]
        causes: dict[str, tuple[int, tuple[str, ...]]] = {
            f"no-{name}": (need.harm, ()) for name, need in self._empty.items()
        }
        for case, stage in self._stages.items():
            causes[case.id] = stage.harm, case.parts or rules.ailments[case.id].parts
        if not all(health[part] for part in CORE):
            causes["wounds"] = rules.health.failing, ()
        losses = Counter[str]()
        for points, parts in causes.values():
            struck = [part for part in living if part in parts] or living
            losses.update(dict.fromkeys(struck, points * POINT // len(struck)))
        floor = rules.haven.health * self._whole // 100 * self._world.in_haven
        mending = (
            rules.health.mending * POINT * (rules.rest.mending if self._resting else 100) // 100
        )
        # A spent part mends only once nothing is spilling over from it.
        sore = any(losses.values())
        starved = any(need.harm for need in self._empty.values())
        for part, key in HEALTH_KEYS.items():
            if losses[part] or starved or (sore and not health[part]):
                self._aim(key, floor, losses[part] if health[part] > floor else mending)
            else:
                self._aim(key, self._whole, mending)
        if not any(losses[part] and health[part] > floor for part in PARTS):
            return ""
        return max(causes, key=lambda cause: causes[cause][0])

    def _strength(self, limbs: tuple[str, ...]) -> int:
        rules = self._rules.health
        left = sum(value for part, value in self._health.items() if part in limbs)
        sound = min(left * 100 * 100 // (len(limbs) * self._whole * rules.lame_below), 100)
        share = rules.slowest + (100 - rules.slowest) * sound // 100
        for case, stage in self._stages.items():
            parts = case.parts or self._rules.ailments[case.id].parts or PARTS
            if any(part in limbs or part in CORE for part in parts):
                share -= share * stage.weakness // 100
        for need in self._empty.values():
            share -= share * need.weakness // 100
        return max(-(-share // _STEP) * _STEP, rules.slowest)
