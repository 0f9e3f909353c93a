"""Playing the daily game without its buttons."""

from random import Random

from bot.table import playing
from engines.simulate import computer_move


async def own_table(stage, person):
    """The id of their newest try."""
    return (await stage.services.daily.tries(person))[0].table


async def finish(stage, person, level="simple"):
    """Plays their newest try to its end as that computer player would, and returns the score."""

    def step(tx):
        rng = Random(1)
        while tx.due():
            forced = tx.engine.forced(tx.state, 0)
            playing.play(
                tx, 0, [computer_move(tx.engine, level, tx.state, 0, rng) if forced is None else forced]
            )
        return tx.table.scores[0]

    score = await stage.services.tables.change(await own_table(stage, person), step)
    await stage.settle()
    return score


async def finish_with(stage, person, score):
    """Ends their newest try as if it had been played to that score."""

    def step(tx):
        playing.show_up(tx, 0)
        tx.end("finished")
        tx.table.scores = (score,)

    await stage.services.tables.change(await own_table(stage, person), step)
    await stage.settle()
