"""People who have not read the rules: they try whatever the game offers, then stick to what makes a move."""

from random import Random

from bot.chat.payload import read_payload
from bot.games.base import Choose, Play
from bot.screens.scenes import game_of, scene_of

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


def _moving(sitting, seat, choices):
    """The buttons that make a move, and then those after which the last button of the game's does."""
    scene, draft = scene_of(sitting, "en", seat), sitting.table.seats[seat].draft

    def plays(reaction):
        return isinstance(reaction, Play) and not reaction.ask

    drafts = []
    for seen, data in choices:
        reaction = game_of(sitting.table).press(scene, seat, draft, read_payload(data).text)
        if plays(reaction):
            yield seen, data
        elif isinstance(reaction, Choose):
            drafts.append((reaction.draft, seen, data))
    for drafted, seen, data in drafts:
        last = [payload for _, each in seen.buttons if (payload := read_payload(each)).command == "act"][-1]
        if plays(game_of(sitting.table).press(scene, seat, drafted, last.text)):
            yield seen, data


async def play_by_buttons(
    stage, id, seed=1, most=6000, until=lambda sitting: False, curious_for=6000, in_panel=0.9
):
    """Returns the last sitting and the number of presses, of which the first `curious_for` are at random.

    `in_panel` is the chance that a player with buttons in both places takes the panel's.
    """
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
        choices = panel if panel and (not board or rng.random() < in_panel) else board
        rng.shuffle(choices)
        seen, data = (
            choices[0] if presses < curious_for else next(_moving(sitting, seat, choices), choices[0])
        )
        reply = await stage.tap(name, seen, data)
        presses += 1
        # Telegram opens an answer's link only if the answer has no text.
        linked = isinstance(reply.source, dict) and "url" in reply.source
        assert (reply.text or linked) and "went wrong" not in reply.text, (data, reply)
        if reply.confirm:
            await stage.tap(name, seen, reply.confirm)
    raise AssertionError(f"the game does not end; the board says {stage.board().text!r}")
