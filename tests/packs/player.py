"""Someone who plays the default game on foot, through the reducer."""

from content.sources import read_pack
from domain import commands as do
from domain.clock.cells import CLOCK
from domain.people.cells import PRACTICE
from domain.people.chores import clearing_tiles, dirty_seats
from domain.space.grid import actors_in, reach_tiles
from domain.space.paths import find_path, portal_towards
from domain.story.cells import CUTSCENE
from domain.story.conditions import current_step
from domain.things.cells import shop_key
from domain.things.holdings import count_of
from tests.support.play import Play

CONTENT = read_pack().content
HOUR = 3600
HOUR_MS = 600_000


class Player(Play):
    def __init__(self):
        super().__init__(CONTENT)
        self.settle()

    @property
    def life(self):
        return self.world[CLOCK].balance

    def settle(self):
        while self.world.get(CUTSCENE):
            self.do(do.Skip())
        self.do(do.CloseDialogue())

    def wait_for(self, is_ready, ms=20_000):
        for _ in range(24 * HOUR_MS // ms):
            if is_ready():
                return
            self.do(do.Advance(ms))
        raise AssertionError("a whole day went by")

    def walk_to(self, entity_id, tiles=None):
        """Returns False if a locked door is in the way."""
        self.settle()
        path = None
        for _ in range(600):
            self.wait_for(lambda: self.actor(entity_id).scene)
            me, scene = self.player, CONTENT.scenes[self.player.scene]
            door = portal_towards(CONTENT, me.scene, self.actor(entity_id).scene)
            goals = door.tiles if door else tiles or reach_tiles(CONTENT, self.world, entity_id)
            avoid = {actor.tile for actor in actors_in(self.world, scene).values()}
            avoid |= {tile for tile in scene.portal_at if not door or tile not in goals}
            if path and path[0] == me.tile and path[-1] in goals and avoid.isdisjoint(path[1:3]):
                path = path[1:]
            else:
                path = find_path(scene.map, me.tile, goals, avoid)
            if path == []:
                return True
            if path:
                refusal = self.send(
                    do.Move(path[0][0] - me.tile[0], path[0][1] - me.tile[1])
                ).refusal
                if refusal and refusal.code != "occupied":
                    return False
            # A tired step is slow, and a crowd on the jetty takes a while to thin.
            motion, pause = self.player.motion, CONTENT.step_ms if path else 5000
            self.do(do.Advance(motion.end - self.now if motion else pause))
        raise AssertionError(f"the walk to {entity_id} does not end")

    def visit(self, entity_id, *choices):
        assert self.walk_to(entity_id)
        return self.say(entity_id, *choices)

    def earn(self, seconds):
        """By the work that is always there."""
        while self.life < seconds:
            if "borrow" in self.visit("tithe").offered:
                self.do(do.Choose("borrow"))
            elif "sign_ledger" in self.offered:
                self.do(do.Choose("sign_ledger"))
            else:
                if not count_of(self.world, "pail"):
                    self.visit("square.butt", "fill")
                self.visit("hester", "hand_pail")

    def buy(self, item, quantity=1):
        shops = CONTENT.shops.items()
        owner, offer = next((id_, o) for id_, shop in shops for o in shop.offers if o.item == item)
        self.wait_for(lambda: dict(self.world[shop_key(owner)].items)[item] >= quantity)
        self.wait_for(lambda: self.actor(owner).scene)
        self.earn(offer.buy_seconds * quantity + 600)
        self.visit(owner).do(do.Buy(owner, item, quantity))

    def clear_a_table(self):
        def dirty():
            return next((t for t in CONTENT.waiter_of if dirty_seats(CONTENT, self.world, t)), None)

        self.settle()
        self.wait_for(dirty)
        table = dirty()
        assert self.walk_to(table, clearing_tiles(CONTENT, table))
        if not self.send(do.Clean(table)).refusal:
            self.do(do.Advance(CONTENT.services["dob"].clear_ms))

    def learn(self, lesson, late_ms=0):
        self.wait_for(lambda: self.actor("linnet").scene)
        self.earn(lesson.fee_seconds + 600)
        self.visit("linnet").do(do.Practise("linnet", lesson.id))
        start = self.now
        for ms, direction in lesson.strokes:
            self.do(do.Advance(start + ms + late_ms - self.now), do.Strike(direction))
        self.wait_for(lambda: PRACTICE not in self.world, 1000)

    def attempt(self, task, step):
        where = step.condition.where
        for stack in step.takes:
            if (lacking := stack.quantity - count_of(self.world, stack.item)) > 0:
                self.buy(stack.item, lacking)
        if step.id == "box":
            self.earn(600)
            digits = (f"dial_{n}_{self.var(f'number_{n}')}" for n in (1, 2, 3))
            self.visit("tithe", "dial", *digits)
        match step.condition.event:
            case "choice.confirmed":
                choices = CONTENT.interactions[where["entityId"]].choices
                topic = next(one.topic for one in choices if one.id == where["choiceId"])
                openers = [one.id for one in choices if topic and one.opens == topic]
                self.visit(where["entityId"], *openers[:1], where["choiceId"])
            case "item.bought":
                self.buy(where["itemId"])
            case "table.cleared":
                self.clear_a_table()
            case "performance.heard":
                assert self.walk_to(where["entityId"])
                self.do(do.Advance(60_000))
            case "practice.completed":
                self.learn(CONTENT.teachings["linnet"].lessons[self.progress(task.id).count], 150)

    def follow(self, task_id, until=None):
        task = CONTENT.tasks[task_id]
        for _ in range(200):
            step = current_step(self.world, task)
            if (step and step.id) == until:
                return self.settle()
            self.attempt(task, step)
        raise AssertionError(f"stuck at {step.id}")
