"""The one weather: the climate's own, with whatever a cutscene or the console has laid over it."""

from domain.climate.cells import CALENDAR, Calendar
from domain.climate.commands import SetSeason
from domain.climate.definitions import SEASONS, ClimateRules, SeasonName
from domain.climate.nature import WHOLE, Air, clamp, ease, natural
from domain.clock.cells import SEED, TIME, WEATHER, Weather
from domain.clock.pace import pace, story_now
from domain.content import Content
from domain.draft import Cells, Draft, Refused
from domain.shapes import DAY_SECONDS
from domain.space.cells import UNIT

NATURAL = "natural"
"""What `Weather.before` is when nothing was laid over the climate."""

_SKY_MS, _GROUND_MS, _FADING_MS = 3000, 20_000, 60_000
NOTICEABLE = 150


def _midway(rules: ClimateRules, season: SeasonName) -> int:
    """The date of the midnight that begins a season's middle day."""
    return (SEASONS.index(season) * rules.season_days + rules.season_days // 2) * DAY_SECONDS


def date_of(rules: ClimateRules, cells: Cells, story: int) -> int:
    """Seconds since the first spring began."""
    shift: int = cells.get(CALENDAR, Calendar()).shift
    return story + _midway(rules, rules.start) + shift


def season_now(content: Content, cells: Cells) -> SeasonName:
    rules = content.climate
    if rules is None:
        return "summer"
    return SEASONS[date_of(rules, cells, story_now(content, cells)) // rules.season_seconds % 4]


def set_season(draft: Draft, command: SetSeason) -> None:
    rules = draft.content.climate
    if rules is None:
        raise Refused("no_climate", "This game has no seasons.")
    today = story_now(draft.content, draft) // DAY_SECONDS * DAY_SECONDS
    shift = _midway(rules, command.season) - _midway(rules, rules.start) - today
    draft[CALENDAR] = Calendar(shift % (4 * rules.season_seconds))
    draft.report("season.set", season=command.season)


def set_weather(draft: Draft, kind: str) -> None:
    """With a climate, setting the same kind again makes it last longer."""
    rules, laid = draft.content.climate, draft.get(WEATHER)
    before = laid.kind if laid else "clear"
    if rules and not (laid and draft.now - laid.since < rules.override_ms):
        before = NATURAL
    if rules or kind != before:
        draft[WEATHER] = Weather(kind, draft.now, before)
    if kind != before:
        draft.report("weather.changed", weather=kind)


def _as(air: Air, kind: str) -> Air:
    match kind:
        case "clear":
            return air._replace(cloud=min(air.cloud, 250), fog=0, rain=0, snow=0)
        case "fog":
            return air._replace(wind=5, humidity=WHOLE, cloud=750, fog=WHOLE, rain=0, snow=0)
        case "rain":
            mild, wind = max(air.temperature - 20, 20), max(air.wind, 50)
            return Air(mild, wind, air.heading, WHOLE, WHOLE, rain=WHOLE, wetness=WHOLE)
        case "snow":
            cold = min(air.temperature, -10)
            return Air(cold, air.wind, air.heading, 850, 900, snow=WHOLE, snow_cover=WHOLE)
    return air


def outdoors(content: Content, cells: Cells, height: int = 0, *, ahead: int = 0) -> Air:
    """At a height in fixed point, now or so many story seconds on."""
    rules, line, now = content.climate, pace(content, cells), cells[TIME].ms
    story = line.story_at(now) + ahead
    air = natural(rules, cells[SEED].value, date_of(rules, cells, story)) if rules else Air()
    if laid := cells.get(WEATHER):
        gone = ((ahead and line.ms_at(story)) or now) - laid.since
        grip = WHOLE - ease(gone - rules.override_ms, _FADING_MS) if rules else WHOLE
        if grip:
            air = air.towards(_overlaid(air, laid, gone), grip)
    if rules and height:
        air = air._replace(temperature=air.temperature - height * rules.lapse // (100 * UNIT))
    return air


def _overlaid(air: Air, laid: Weather, gone: int) -> Air:
    before, after = _as(air, laid.before), _as(air, laid.kind)
    ground = before.towards(after, ease(gone, _GROUND_MS))
    sky = before.towards(after, ease(gone, _SKY_MS))
    return sky._replace(wetness=ground.wetness, snow_cover=ground.snow_cover)


def indoors(rules: ClimateRules, outside: Air) -> Air:
    inside = rules.indoors
    temperature = inside.temperature
    temperature += (outside.temperature - temperature) * inside.draught // 100
    return Air(temperature, wind=0, humidity=clamp(outside.humidity, 350, 600), cloud=WHOLE)


def kind_of(air: Air) -> str:
    amount, kind = max((air.fog, "fog"), (air.rain, "rain"), (air.snow, "snow"))
    return kind if amount >= NOTICEABLE else "clear"
