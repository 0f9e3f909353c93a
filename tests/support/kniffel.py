"""Kniffel as the game that the table's tests are played with: any throw may be entered in any free box."""

from engines.kniffel.rules import State
from engines.kniffel.sheet import BOXES, Sheet


async def take_turn(stage, name, box="ones", **where):
    await stage.say(name, "/roll", **where)
    return await stage.say(name, f"/move score {box}", **where)


def first_throw(*dice):
    """Of two players. Where a test throws again by button, a random large straight would bring a question."""
    return State((Sheet(), Sheet()), throws=1, dice=dice)


def last_round(*chances):
    """Only the Müllschlucker is free, which now scores 0, so each total is the seat's large chance."""
    sheets = []
    for points in chances:
        entries = dict.fromkeys(BOXES, 0) | {"large-chance": points, "muellschlucker": None}
        sheets.append(Sheet(tuple(entries.values())))
    return State(tuple(sheets))


async def finish_with(stage, scores, game="kniffel", computers=()):
    """Plays a game to its end with these totals by name, and returns its table's id."""
    id = await stage.start(game, list(scores), computers)
    await stage.arrange(last_round(*scores.values(), *[5] * len(computers)), id)
    for name in scores:
        await stage.say(name, "/roll")
        await stage.say(name, "/move score muellschlucker")
    await stage.wait(10 * len(computers))
    return id
