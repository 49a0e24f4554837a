"""The player sitting down and standing up."""

from domain.commands import Stand
from domain.draft import Draft, Refused
from domain.people.cells import cover_key
from domain.space.cells import PLAYER, SEATED, Actor, Seated
from domain.space.definitions import Entity
from domain.space.grid import require_vacant, standing
from domain.space.readiness import require_attention, require_no_dialogue


def sit(draft: Draft, seat: Entity) -> None:
    content = draft.content
    assert seat.seat is not None
    for other in content.seats_at[seat.seat.table] if seat.seat.table else (seat.id,):
        cover = draft.get(cover_key(other))
        if other in content.sitters or (cover and cover.guest is not None):
            raise Refused("seat_taken", "Somebody is sitting there.")
    require_no_dialogue(draft)
    player: Actor = draft[PLAYER]
    draft[SEATED] = Seated(seat.id, player.tile)
    draft[PLAYER] = standing(player.scene, seat.position, seat.seat.orientation, "sit")


def stand(draft: Draft, _: Stand) -> None:
    require_attention(draft)
    seated: Seated | None = draft.get(SEATED)
    if seated is None:
        raise Refused("not_seated", "You are not sitting.")
    player: Actor = draft[PLAYER]
    require_vacant(draft, draft.content.scenes[player.scene], seated.back)
    draft[PLAYER] = standing(player.scene, seated.back, player.facing)
    del draft[SEATED]
