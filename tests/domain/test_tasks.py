from domain.commands import Advance, Steer
from tests.support.packs import TRAVEL, choice, on, set_var, talk, task, var_is
from tests.support.play import play

STEP = on("movement.completed")
SWITCH = talk(
    choice("on", set_var("flag")),
    choice("off", set_var("flag", False)),
    choice("flick", set_var("flag"), set_var("flag", False)),
)


def triggered(*steps):
    job = task("job", *steps, trigger=var_is("flag"))
    return play("a@.", interactions={"a": SWITCH}, tasks=[job])


def test_a_step_finishes_when_its_count_is_reached():
    game = play("@...", tasks=[task("job", on("movement.completed", 3))])

    assert game.walk("RR").progress("job").done == ()
    assert game.walk("R").progress("job").done == ("s0",)
    assert game.reported("task.completed") == [(480, {"taskId": "job"})]


def test_a_fact_finishes_one_step_of_every_task():
    game = play("@.", tasks=[task("one", STEP, STEP), task("two", STEP, STEP)]).walk("R")

    assert [fact for _, fact in game.reported("step.completed")] == [
        {"taskId": "one", "stepId": "s0"},
        {"taskId": "two", "stepId": "s0"},
    ]
    assert game.reported("task.completed") == []


def test_acts_before_a_step_never_count():
    game = play("@.a", tasks=[task("job", on("interaction.started"), STEP)]).walk("R").say("a")

    assert game.progress("job").done == ("s0",)


def test_every_where_value_must_match():
    wanted = on("choice.confirmed", where={"entityId": "a", "choiceId": "off"})
    game = play("a@b", interactions={"a": SWITCH, "b": SWITCH}, tasks=[task("job", wanted)])

    assert game.say("a", "on").say("b", "off").progress("job").done == ()
    assert game.say("a", "off").progress("job").done == ("s0",)


def test_collect_counts_distinct_values():
    game = play("@..", tasks=[task("job", on("movement.completed", 2, collect="direction"))])

    assert game.walk("RR").progress("job").done == ()
    assert game.walk("L").progress("job").done == ("s0",)


def test_items_limit_what_is_collected():
    items = [{"value": value, "label": value} for value in "ab"]
    meet = on("interaction.started", 2, collect="entityId", items=items)
    game = play(".c. a@b", tasks=[task("job", meet)])

    assert game.say("a").say("c").progress("job").seen == ("a",)
    assert game.say("b").progress("job").done == ("s0",)


def test_starting_in_a_scene_is_not_entering_it():
    game = play("@A", "1", tasks=[task("job", on("scene.entered"))])

    assert game.do(Advance(1)).progress("job").done == ()
    assert game.walk("R").progress("job").done == ("s0",)


def test_a_task_counts_nothing_before_its_trigger():
    game = triggered(STEP).walk("RL")

    assert not game.progress("job").active
    assert game.say("a", "on").progress("job").done == ()
    assert game.reported("task.started") == [(320, {"taskId": "job"})]


def test_a_trigger_may_hold_from_the_start():
    game = play("@", tasks=[task("job", STEP, trigger=var_is("flag", False))])

    assert game.progress("job").active


def test_the_choice_that_sets_a_trigger_is_not_counted():
    progress = triggered(on("choice.confirmed")).say("a", "on").progress("job")

    assert (progress.active, progress.done) == (True, ())


def test_a_trigger_stays_on_and_does_not_restart_its_task():
    game = triggered(STEP, STEP).say("a", "on").say("a", "off").walk("RL").say("a", "on")

    assert (game.progress("job").done, len(game.reported("task.started"))) == (("s0", "s1"), 1)


def test_a_trigger_is_tested_after_the_whole_choice():
    assert not triggered(STEP).say("a", "flick").progress("job").active


def test_a_portal_entered_inside_an_advance_sets_a_trigger_there_and_then():
    door = talk(choice("go", set_var("flag"), TRAVEL))
    job = task("job", on("scene.entered"), trigger=var_is("flag"))
    game = play("@.A", "1", interactions={"A": door}, tasks=[job]).do(Steer(1, 0), Advance(999))

    assert game.reported("task.started") == [(160, {"taskId": "job"})]
    assert game.progress("job").done == ()
