"""Plays a game on a phone by buttons only, and stops at each kind of screen."""

import re
from collections.abc import Sequence
from random import Random

from bot.chat import Button
from bot.chat.payload import read_payload
from bot.games.base import AnyGame, Choose, Play
from bot.screens.scenes import scene_of
from bot.table.snapshot import Snapshot
from scripts.browser.album import Album, OnNew
from scripts.browser.phone import Phone, Sight

NAMES = ("Ann", "Ben", "Cem", "Dana", "Eli", "Fee", "Gus", "Hana")
# The buttons that only show a page.
_PAGES = {"hint", "more", "orders", "overview", "lookback", "rules", "seal", "dice", "review"}
# Longer than any pause of the table's, and than an animation.
_PAUSE = 3.2
_CURIOSITY = 0.15
_MOST_STEPS = 10_000


def _verb(key: Button) -> str:
    return re.split(r"[^a-z]", read_payload(key.action).text)[0]


class Tour(Album):
    def __init__(self, phone: Phone, game: AnyGame, seed: int, on_new: OnNew | None = None) -> None:
        self._phone, self._game, self._rng = phone, game, Random(seed)
        self.table, self.presses = "", 0
        super().__init__(on_new)
        self._tried: set[str] = set()

    async def sitting(self) -> Snapshot:
        return await self._phone.services.tables.snapshot(self.table)

    async def browse(self, sight: Sight) -> None:
        """Opens each page that this screen leads to, and comes back."""
        for key in sight.keys:
            command = read_payload(key.action).command
            if command in _PAGES and not key.disabled and f"page {command}" not in self.kinds:
                opened = await self._note(f"page {command}", await self._phone.press(key))
                if opened.place == "page" and opened.caption != sight.caption:
                    await self.browse(opened)
                    await self._phone.click("#close")
                if sight.keys != (await self._phone.look()).keys:
                    return

    async def sit_down(self, people: int, computers: int = 0, options: Sequence[str] = ()) -> None:
        """From the greeting to the first decision. Each option is the NAME=VALUE of one of the lobby's buttons."""
        phone = self._phone
        menu = await self._note("menu", await phone.look())
        lobby = await phone.press(next(key for key in menu.keys if self._game.title in key.label))
        self.table = read_payload(lobby.offering("begin")[0].action).table
        for name in NAMES[1:people]:
            lobby = await phone.press((await phone.play_as(name)).offering("join")[0])
        for _ in range(computers):
            lobby = await phone.press(lobby.offering("bot")[0])
        await self._note("lobby", lobby)
        for kind, fold in zip(("lobby seats", "lobby options"), lobby.offering("options"), strict=True):
            lobby = await self._note(kind, await phone.press(fold))
        for option in options:
            offers = {read_payload(key.action).text: key for key in lobby.offering("option")}
            if option not in offers:
                raise SystemExit(f"The lobby has no button for {option}; it offers {', '.join(offers)}.")
            lobby = await phone.press(offers[option])
        await phone.press(lobby.offering("begin")[0])

    def _pick(self, sitting: Snapshot, seat: int, keys: list[Button]) -> Button:
        """Each kind of button once, and after that mostly what makes a move without a question."""
        rng, scene, draft = self._rng, scene_of(sitting, "en", seat), sitting.table.seats[seat].draft
        keys = rng.sample(keys, len(keys))
        if untried := [key for key in keys if _verb(key) not in self._tried]:
            self._tried.add(_verb(untried[0]))
            return untried[0]
        if rng.random() < _CURIOSITY:
            return keys[0]

        def appeal(key: Button) -> int:
            reaction = self._game.press(scene, seat, draft, read_payload(key.action).text)
            if isinstance(reaction, Play) and not reaction.ask:
                return 2 + (key.style == "primary" and rng.random() < 0.5)
            return int(isinstance(reaction, Choose | Play))

        return max(keys, key=appeal)

    async def step(self, browse_from: int = 12) -> bool:
        """One press by somebody who is awaited, or one pause. Returns whether it was a press."""
        phone, sitting = self._phone, await self.sitting()
        if not (awaited := sitting.table.awaited()):
            if (kind := "result" if sitting.table.ended else "waiting") not in self.kinds:
                await self._note(kind, await phone.look())
            await phone.wait(_PAUSE)
            return False
        seat = sitting.table.seats[awaited[0]]
        sight = await phone.play_as(seat.person.partition(":")[2])
        if not (keys := sight.offering("act")) or (
            sight.place == "panel" and self._rng.random() < _CURIOSITY
        ):
            await (phone.click("#board") if sight.place == "panel" else phone.wait(_PAUSE))
            return False
        verbs = " ".join(sorted({_verb(key) for key in keys}))
        await self._note(f"{sight.place} {verbs}{' drafted' * bool(seat.draft)}", sight)
        if self.presses >= browse_from:
            await self.browse(sight)
            if (await phone.look()).keys != sight.keys:
                return False
        after = await phone.press(self._pick(sitting, awaited[0], keys))
        self.presses += 1
        if after.place == "question":
            await self._note("question", after)
            await phone.click("#yes")
        elif after.tone in ("refused", "secret"):
            await self._note(f"toast {after.tone}", after)
        await self._let_animation_end()
        return True

    async def _let_animation_end(self) -> None:
        while any(
            post.message.picture and post.message.picture.name.endswith(".gif")
            for post in await self._phone.feed.posts()
        ):
            await self._phone.wait(_PAUSE)

    async def play_out(self) -> None:
        for _ in range(_MOST_STEPS):
            if (await self.sitting()).table.ended:
                await self._phone.wait(2 * _PAUSE)
                await self.browse(await self._note("result", await self._phone.look()))
                return
            # The same kind of screen looks different as the game fills it.
            if await self.step() and self.presses in (20, 40, 80, 160, 320, 640):
                await self._note(f"after {self.presses} presses", await self._phone.look())
        raise RuntimeError(f"The game has not ended after {_MOST_STEPS} steps.")
