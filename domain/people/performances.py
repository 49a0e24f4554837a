"""A performer's programme: each piece in turn, with a rest between."""

from attrs import evolve

from domain.content import Content
from domain.draft import Cells, Draft
from domain.people.cells import Plan, plan_key
from domain.people.definitions import Piece
from domain.people.plans import begin
from domain.space.cells import PLAYER, actor_key
from domain.space.grid import place
from domain.story.tasks import announce

PERFORMING, RESTING = "performing", "resting"


def playing(content: Content, cells: Cells, id_: str) -> tuple[Piece, int] | None:
    """The piece that someone is playing, and when it began."""
    plan: Plan | None = cells.get(plan_key(id_))
    if plan is None or plan.doing != PERFORMING or plan.wake_ms is None:
        return None
    piece = content.performances[id_].pieces[plan.piece]
    return piece, plan.wake_ms - piece.ms


def play(draft: Draft, id_: str, plan: Plan) -> None:
    piece = draft.content.performances[id_].pieces[plan.piece]
    place(draft, id_, evolve(draft[actor_key(id_)], pose="play"))
    begin(draft, id_, PERFORMING, until=draft.now + piece.ms)
    draft.report("performance.started", entityId=id_, pieceId=piece.id)


def _finish(draft: Draft, id_: str, plan: Plan) -> None:
    programme, actor = draft.content.performances[id_], draft[actor_key(id_)]
    if draft[PLAYER].scene == actor.scene:
        announce(draft, "performance.heard", entityId=id_, pieceId=programme.pieces[plan.piece].id)
    place(draft, id_, evolve(actor, pose=""))
    following = (plan.piece + 1) % len(programme.pieces)
    begin(draft, id_, RESTING, until=draft.now + programme.rest_ms, piece=following)


HANDLERS = {PERFORMING: _finish, RESTING: play}
