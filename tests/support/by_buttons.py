"""People who have not read the rules: they try whatever the game offers, then stick to what makes a move."""

from contextlib import asynccontextmanager
from random import Random

from bot.chat.payload import read_payload
from bot.games.base import Choose, Play
from bot.screens.scenes import game_of, scene_of

NAMES = ("Ann", "Ben", "Cem", "Dana", "Eli", "Fee", "Gus", "Hana")
# Options that keep a test's game short.
SHORT = {"cube": "cube target=1"}
# After so many presses that each get their redraw, a crowd answers all at once, on the buttons that it has.
_ONE_BY_ONE, _CROWD = 60, 3


def offered(stage, name, seat):
    """The game's buttons on the board and on this player's newest panel, the panel's last."""
    newest = {}
    for seen in stage.visible(name):
        moves = [(seen, data) for _, data in seen.buttons if read_payload(data).command == "act"]
        if moves and (owner := read_payload(moves[0][1]).panel_of) in (None, seat):
            newest[owner] = moves
    return newest.get(None, []), newest.get(seat, [])


def _moving(sitting, seat, choices, drafting):
    """The buttons that make a move, and then those after which the last button of the game's does.

    Few have to be tried: the last goes first if there is a draft, and those known as `drafting` wait.
    """
    game, scene, draft = (
        game_of(sitting.table),
        scene_of(sitting, "en", seat),
        sitting.table.seats[seat].draft,
    )
    last = [data for _, data in choices[0][0].buttons if read_payload(data).command == "act"][-1]

    def pressed(draft, data):
        return game.press(scene, seat, draft, read_payload(data).text)

    def plays(reaction):
        return isinstance(reaction, Play) and not reaction.ask

    def rank(choice):
        return -1 if draft and choice[1] == last else read_payload(choice[1]).text in drafting

    drafts = []
    for choice in sorted(choices, key=rank):
        if plays(reaction := pressed(draft, choice[1])):
            yield choice
        elif isinstance(reaction, Choose):
            if rank(choice) < 1:
                drafts.append((reaction.draft, choice))
            elif plays(pressed(reaction.draft, last)):
                yield choice
            if choice[1] != last:
                drafting.add(read_payload(choice[1]).text)
    yield from (choice for drafted, choice in drafts if plays(pressed(drafted, last)))


async def _press(stage, sitting, seat, rng, in_panel, drafting, *, curious):
    """Returns whether the player saw a button for their decision."""
    player = sitting.table.seats[seat]
    board, panel = (
        [choice for choice in choices if read_payload(choice[1]).decision >= player.since]
        for choices in offered(stage, player.name, seat)
    )
    if not board and not panel:
        return False
    choices = panel if panel and (not board or rng.random() < in_panel) else board
    rng.shuffle(choices)
    seen, data = choices[0] if curious else next(_moving(sitting, seat, choices, drafting), choices[0])
    reply = await stage.tap(player.name, seen, data)
    # Telegram opens an answer's link only if the answer has no text.
    linked = isinstance(reply.source, dict) and "url" in reply.source
    assert (reply.text or linked) and "went wrong" not in reply.text, (data, reply)
    if reply.confirm:
        await stage.tap(player.name, seen, reply.confirm)
    return True


@asynccontextmanager
async def _before_any_redraw(stage):
    """The outboxes wait, as they do for a busy courier, and then the chat has to catch up."""
    handlers = stage.services.worker._handlers
    await stage.services.worker.idle()
    couriers = {name: handlers.pop(name) for name in list(handlers) if name.startswith("rooms:")}
    assert couriers
    try:
        yield
    finally:
        handlers.update(couriers)
    await stage.settle()


async def play_by_buttons(
    stage, id, seed=1, most=6000, until=lambda sitting: False, curious_for=6000, in_panel=0.9
):
    """Returns the last sitting and the number of presses, of which the first `curious_for` are at random.

    `in_panel` is the chance that a player with buttons in both places takes the panel's.
    """
    rng, presses, drafting = Random(seed), 0, set()
    for _ in range(most):
        sitting = await stage.sitting(id)
        if sitting.table.ended or until(sitting):
            await stage.wait(10)
            return sitting, presses
        awaited, before = sitting.table.awaited(), presses
        if len(awaited) >= _CROWD and presses >= max(curious_for, _ONE_BY_ONE):
            async with _before_any_redraw(stage):
                for seat in rng.sample([*awaited, *awaited], 2 * len(awaited)):
                    if seat in (sitting := await stage.sitting(id)).table.awaited():
                        presses += await _press(stage, sitting, seat, rng, in_panel, drafting, curious=False)
        elif awaited:
            presses += await _press(
                stage, sitting, rng.choice(awaited), rng, in_panel, drafting, curious=presses < curious_for
            )
        if presses == before:
            await stage.wait(3.2)
    raise AssertionError(f"the game does not end; the board says {stage.board().text!r}")
