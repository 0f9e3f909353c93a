"""People who have not read the rules: they press whatever the game offers them, until it is over."""

from random import Random

from bot.payload import read_payload

NAMES = ("Ann", "Ben", "Cem", "Dana", "Eli", "Fee", "Gus", "Hana")
# Options that keep a test's game short.
SHORT = {"cube": "cube target=1"}


def offered(stage, name, seat):
    """The game's buttons on the board and on this player's newest panel, the panel's last."""
    newest = {}
    for seen in stage.visible(name):
        moves = [(seen, data) for _, data in seen.buttons if read_payload(data).command == "act"]
        if moves and (owner := read_payload(moves[0][1]).panel_of) in (None, seat):
            newest[owner] = moves
    return newest.get(None, []), newest.get(seat, [])


async def play_by_buttons(stage, id, seed=1, most=6000, until=lambda sitting: False):
    """Returns the last sitting and the number of presses."""
    rng, presses = Random(seed), 0
    for _ in range(most):
        sitting = await stage.sitting(id)
        table = sitting.table
        if table.ended or until(sitting):
            await stage.wait(10)
            return sitting, presses
        if not table.awaited():
            await stage.wait(3.2)
            continue
        seat = rng.choice(table.awaited())
        name = table.seats[seat].name
        board, panel = (
            [choice for choice in choices if read_payload(choice[1]).decision >= table.seats[seat].since]
            for choices in offered(stage, name, seat)
        )
        if not board and not panel:
            await stage.wait(3.2)
            continue
        seen, data = rng.choice(panel if panel and (not board or rng.random() < 0.9) else board)
        reply = await stage.tap(name, seen, data)
        presses += 1
        assert reply.text and "went wrong" not in reply.text, (data, reply)
        if reply.confirm:
            await stage.tap(name, seen, reply.confirm)
    raise AssertionError(f"the game does not end; the board says {stage.board().text!r}")
