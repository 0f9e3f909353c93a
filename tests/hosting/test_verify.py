"""`verify`, and the method of chance as its page gives it."""

import hashlib
import hmac
import json

import pytest

from bot.games.registry import GAMES
from tests.support.by_buttons import SHORT, play_by_buttons


def numbers(record, stream):
    """The method as docs/fair-dice.md gives it, with nothing from the project."""
    counter = 0

    def below(bound):
        nonlocal counter
        while True:
            digest = hmac.digest(
                record["seed"].encode(), f"{record['salt']}:{stream}:{counter}".encode(), "sha256"
            )
            counter, number = counter + 1, int.from_bytes(digest[:4], "big")
            if number < 2**32 - 2**32 % bound:
                return number % bound

    return below


@pytest.mark.parametrize("game", GAMES)
async def test_anyone_can_check_the_chance_of_a_game(parlour, spieltisch, game):
    await parlour.set_room(parlour.chat.room, text_only=True)
    await parlour.say("Ann", f"/play {SHORT.get(game, game)}")
    await parlour.say("Ben", "/join")
    lobby = (await parlour.press("Ben", "Seal")).text
    await parlour.say("Ann", "/begin")
    await play_by_buttons(parlour, parlour.table_id(), until=lambda sitting: sitting.table.logged > 12)
    running = (await parlour.say("Ann", "/export")).source.message.file.data
    assert spieltisch("replay", running)[0] == 0
    assert all(None in cards for cards in json.loads(running).get("decks", {}).values())
    status, _, error = spieltisch("verify", running)
    assert status == 2 and "no seed" in error

    parlour.admins.add("Mod")
    await parlour.say("Mod", "/stop")
    await parlour.press("Ann", "More")
    if game == "icecool":
        assert "Dice counts" not in dict(parlour.find("Ann", "Record").buttons)
    else:
        assert "dice were thrown" in (await parlour.press("Ann", "Dice counts")).text
        await parlour.press("Ann", "Back")
    record = json.loads((await parlour.press("Ann", "Record")).source.message.file.data)
    assert record["seed"] in (await parlour.press("Ann", "Seal")).text
    assert hashlib.sha256(record["seed"].encode()).hexdigest() in lobby
    die, tremor = numbers(record, "dice"), numbers(record, "tremor")
    assert record["dice"] == [die(6) + 1 for _ in record["dice"]]
    assert record.get("tremors", []) == [tremor(2001) - 1000 for _ in record.get("tremors", [])]
    for deck, cards in record.get("decks", {}).items():
        rest, below = sorted(cards, key=str), numbers(record, f"deck-{deck}")
        assert cards == [rest.pop(below(len(rest))) for _ in cards]
    assert spieltisch("verify", record)[0] == 0

    forgeries = [({"seed": "0" * 64}, "does not match the commitment")]
    if dice := record["dice"]:
        forgeries.append(
            (
                {"dice": [dice[0], dice[1] % 6 + 1, *dice[2:]]},
                f"die 2 is {dice[1] % 6 + 1}, but the seed gives {dice[1]}",
            )
        )
    if tremors := record.get("tremors"):
        forgeries += [
            ({"tremors": [int(not tremors[0]), *tremors[1:]]}, "tremor 1 is"),
            ({"tremors": []}, "tremor 1 is missing"),
        ]
    for deck, cards in record.get("decks", {}).items():
        forgeries.append(
            ({"decks": record["decks"] | {deck: sorted(cards, key=str)}}, f"in deck {deck}, card")
        )
    for change, named in forgeries:
        status, output, _ = spieltisch("verify", record | change)
        assert status == 1 and named in output
