import pytest

from domain.commands import Advance, Choose, CloseDialogue, Interact
from tests.support.packs import choice, on, set_var, talk, task, var_is
from tests.support.play import LEFT, play

GOSSIP = talk(
    choice("ask", opens="news"),
    choice("bye"),
    choice("back", topic="news", opens="root"),
    choice("thanks", topic="news"),
    topics={"news": {"text": "None."}},
    firstText="Welcome.",
)


def talking_to(interaction, **keys):
    return play("a@.", interactions={"a": interaction}, **keys).say("a")


def test_interacting_opens_the_dialogue_and_the_two_face_each_other():
    game = play("@ a").say("a")

    assert (game.line, game.dialogue.revision) == ("Hello.", 1)
    assert (game.player.facing, game.actor("a").facing) == (90, 270)
    assert game.reported("interaction.started") == [(0, {"entityId": "a"})]


def test_an_offset_reaches_through_walls_and_facing_prefers_left_and_right():
    game = play("a# ## #@", entities={"a": {"interactionOffsets": [[1, 2]]}}).say("a")

    assert (game.player.facing, game.actor("a").facing) == (180, 0)


def test_reach_ignores_blocked_edges():
    assert play("@a", edges=[[0, 0, 1, 0]]).say("a").dialogue.entity == "a"


@pytest.mark.parametrize(
    ("rooms", "target"),
    [(["@.a"], "a"), (["@. .a"], "a"), (["@", ".a"], "a"), (["@A1"], "A"), (["@"], "nobody")],
    ids=["too far", "diagonal", "other scene", "portal", "unknown"],
)
def test_what_is_out_of_reach(rooms, target):
    assert play(*rooms).refusal(Interact(target)) == "out_of_reach"


def test_an_entity_with_no_interaction_is_only_an_obstacle():
    assert play("@a", interactions={"a": None}).refusal(Interact("a")) == "out_of_reach"


def test_nobody_is_addressed_in_mid_step():
    assert play(".@a").do(LEFT).refusal(Interact("a")) == "mid_step"


def test_an_entity_called_player_is_not_the_player():
    game = play("@a", entities={"a": {"id": "player"}}, interactions={"a": None, "player": talk()})

    assert (game.say("player").player.tile, game.actor("player").tile) == ((0, 0), (1, 0))


def test_interacting_replaces_an_open_dialogue():
    game = play("a@b", interactions={"a": GOSSIP}).say("a", "ask").say("b")

    assert (game.dialogue.entity, game.dialogue.topic, game.dialogue.revision) == ("b", None, 3)


def test_the_first_text_comes_before_the_first_line_only():
    game = talking_to(GOSSIP)

    assert game.line == "Welcome.\n\nHello."
    assert game.say("a").line == "Hello."


def test_a_topic_has_its_own_line_and_choices():
    game = talking_to(GOSSIP)

    assert game.offered == ["ask", "bye"]
    game.do(Choose("ask"))
    assert (game.line, game.offered, game.dialogue.revision) == ("None.", ["back", "thanks"], 2)
    game.do(Choose("back"))
    assert (game.line, game.offered, game.dialogue.revision) == ("Hello.", ["ask", "bye"], 3)


def test_a_choice_closes_the_dialogue_and_is_confirmed_unless_it_opens_a_topic():
    game = talking_to(GOSSIP).do(Choose("ask"), Choose("thanks"))

    assert (game.dialogue.entity, game.dialogue.revision) == (None, 3)
    assert game.reported("choice.confirmed") == [(0, {"entityId": "a", "choiceId": "thanks"})]


def test_a_choice_is_offered_while_its_condition_holds():
    once = choice("once", set_var("flag"), when=var_is("flag", False))
    game = talking_to(talk(once, choice("after", when=var_is("flag"))))

    assert game.offered == ["once"]
    assert game.do(Choose("once")).say("a").offered == ["after"]


def test_a_task_condition_holds_at_that_step_of_an_active_task_only():
    at_first_step = choice("busy", when={"task": "job", "step": "s0"})
    job = task("job", on("choice.confirmed"), on("scene.entered"), trigger=var_is("flag"))
    game = talking_to(talk(choice("start", set_var("flag")), at_first_step), tasks=[job])

    assert game.offered == ["start"]
    assert game.do(Choose("start")).say("a").offered == ["start", "busy"]
    assert game.do(Choose("busy")).say("a").offered == ["start"]


def test_the_first_reply_that_holds_gives_the_line():
    replies = [
        {"when": var_is("flag"), "text": "First."},
        {"when": var_is("flag", False), "text": "Second."},
        {"when": var_is("other", False), "text": "Third."},
    ]

    assert talking_to(talk(replies=replies, variants=["Never."])).line == "Second."


def test_variants_follow_the_formats_generator_seeded_by_time_xor_story_time():
    numbers = [str(number) for number in range(100)]
    topics = {"news": {"text": "Never.", "variants": numbers}}
    chatter = talk(choice("ask", opens="news"), variants=numbers, topics=topics)
    game = play("a@b", interactions={"a": chatter}).say("b").do(Advance(12_345))
    seed, expected = 12_345 ^ 64_800, []
    for _ in range(3):
        seed = (seed * 1_664_525 + 1_013_904_223) % 2**32
        expected.append(str(seed * 100 // 2**32))

    first, second = game.say("a").line, game.do(Choose("ask")).line
    third = game.do(CloseDialogue(), Advance(99)).say("b").say("a").line

    assert [first, second, third] == expected


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (Choose("bye", revision=0), "stale_revision"),
        (Choose("unheard of", revision=2), "stale_revision"),
        (Choose("unheard of"), "not_offered"),
        (Choose("thanks"), "not_offered"),
        (Choose("bye", hours=1), "hours_not_wanted"),
    ],
)
def test_a_wrong_choice_is_refused(command, code):
    assert talking_to(GOSSIP).refusal(command) == code


def test_a_choice_may_name_the_current_revision():
    assert talking_to(GOSSIP).do(Choose("bye", revision=1)).dialogue.revision == 2


def test_there_is_nothing_to_choose_without_a_dialogue():
    assert play("@a").refusal(Choose("bye")) == "no_dialogue"


def test_closing_raises_the_revision_even_if_nothing_was_open():
    game = talking_to(GOSSIP).do(CloseDialogue(), CloseDialogue())

    assert (game.dialogue.entity, game.dialogue.revision) == (None, 3)
