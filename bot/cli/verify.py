"""`verify`: checks a record's chance against its seed."""

from collections.abc import Sequence

from bot.table.export import commitment
from engines.chance import KEYED, METHOD, METHODS, SeededChance
from engines.record import Record, RecordError
from engines.replay import IllegalMove, Replay


def _first_difference(what: str, listed: Sequence[object], drawn: Sequence[object]) -> str | None:
    for number, (said, true) in enumerate(zip(listed, drawn, strict=False), 1):
        if str(said).strip().lower() != str(true).lower():
            return f"{what} {number} is {said}, but the seed gives {true}"
    return None if len(listed) >= len(drawn) else f"{what} {len(listed) + 1} is missing"


def difference(record: Record) -> str | None:
    """The first thing in the record that its seed did not give, or None."""
    if not record.seed:
        when = "its date is over in every time zone" if record.method == KEYED else "a game is over"
        raise RecordError(f"the record has no seed, which is revealed only when {when}; export it again then")
    if record.salt is None or not record.commitment:
        raise RecordError("the record has no salt or no commitment; export it again")
    if record.method not in (None, *METHODS):
        raise RecordError(
            f"the record's chance method {record.method} is newer than this release; please upgrade"
        )
    if not record.seed.isascii() or not record.salt.isascii():
        raise RecordError("the record's seed or salt is damaged; export it again")
    seed = record.seed.strip().lower()
    if commitment(seed) != record.commitment.strip().lower():
        return "the seed does not match the commitment"
    replay, chance = Replay(record), SeededChance(seed, record.salt.strip(), method=record.method or METHOD)
    replay.engine.setup(len(replay.players), replay.options, chance)
    for deck, cards in chance.decks.items():
        if found := _first_difference(f"in deck {deck}, card", (record.decks or {}).get(deck, []), cards):
            return found
    illegal = None
    try:
        replay.run()
    except IllegalMove as move:
        illegal = f"move {move.number} is illegal with these dice"
    for count, place in replay.chance.dice_asked:
        chance.dice(count, place)
    for count, place in replay.chance.tremors_asked:
        chance.tremor(count, place)
    return (
        _first_difference("die", record.dice or [], chance.thrown)
        or _first_difference("tremor", record.tremors or [], chance.tremors)
        or illegal
    )


def summary(record: Record) -> str:
    cards = sum(map(len, (record.decks or {}).values()))
    used = Replay(record).run().chance
    sealed = "Everyone who had the same dice has" if record.method == KEYED else "The lobby must have shown"
    return (
        f"{used.dice_used} dice, {cards} cards and {used.tremors_used} tremors are as the seed gives them.\n"
        f"{sealed} this commitment: {record.commitment}"
    )
