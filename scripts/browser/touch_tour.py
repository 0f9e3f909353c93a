"""Plays a game on the touch table by touch alone, against people in the chat, and stops at each kind of screen."""

import re
from random import Random

from bot.chat.payload import read_payload
from bot.screens.scenes import game_of, scene_of
from bot.table.snapshot import Snapshot
from scripts.browser.album import Album, OnNew
from scripts.browser.routes import Routes
from scripts.browser.touch import Sight, TouchScreen

# The buttons that only show something.
_PAGES = ("hint", "overview", "peek", "more", "lookback")
# Longer than any pause of the table's.
_PAUSE = 3.2
_MOST_STEPS, _BROWSE_FROM = 10_000, 8


def _verb(text: str) -> str:
    return re.split(r"[^a-z]", text)[0]


class TouchTour(Album):
    def __init__(
        self,
        screen: TouchScreen,
        seed: int,
        on_new: OnNew | None = None,
        haste: float = 0,
    ) -> None:
        """It makes each kind of move once. With `on_new` it also opens the pages.

        `haste` is the share of moves that just end the turn.
        """
        self._haste = haste
        self._screen, self._bot, self._rng = screen, screen.bot, Random(seed)
        self.presses = self.typed = 0
        super().__init__(on_new)
        self._tried: set[str] = set()

    async def _browse(self, sight: Sight) -> None:
        screen = self._screen
        for command in _PAGES:
            if (offers := sight.offering(command)) and f"page {command}" not in self.kinds:
                opened = await self._note(f"page {command}", await screen.tap(offers[-1]))
                if opened.place == "sheet":
                    await self._browse(opened)
                while (front := await screen.look()).place == "sheet":
                    await screen.tap(front.named("close"))
                if sight.place == "sheet":
                    return

    def _choose(self, snapshot: Snapshot, seat: int) -> object:
        """The engines list last what ends a turn, which makes for a short game."""
        engine, state = snapshot.engine, snapshot.state
        if engine.listed(last := engine.legal(state, seat)[-1]) and self._rng.random() < self._haste:
            return last
        return engine.simple(engine.view(state, seat), seat, self._rng)

    async def _move(self, snapshot: Snapshot, seat: int) -> None:
        screen, engine, rng, table = self._screen, snapshot.engine, self._rng, snapshot.table
        sight = await screen.look()
        if self._on_new and self.presses >= _BROWSE_FROM:
            await self._browse(sight)
        legal = engine.legal(snapshot.state, seat)
        untried = [move for move in legal if _verb(str(move)) not in self._tried]
        # Of a move from a continuum only the kind counts, so the simple player's search would be wasted.
        move = (
            rng.choice(untried or legal)
            if untried or not engine.listed(legal[-1])
            else self._choose(snapshot, seat)
        )
        self._tried.add(_verb(str(move)))
        scene = scene_of(snapshot, self._bot.language, seat)
        if not (route := Routes(game_of(table), scene, seat, table.seats[seat].draft, rng).to(move)):
            raise RuntimeError(f"No taps play {move}.")
        for step, action in enumerate(route):
            verbs = sorted({_verb(read_payload(target.action).text) for target in sight.offering("act")})
            await self._note(
                " ".join(["sling"] * bool(screen.face.sling) + verbs + ["drafted"] * bool(step)), sight
            )
            sight = await screen.act(sight, action)
            self.presses += 1
            if self.presses in (20, 40, 80, 160, 320):
                await self._note(f"after {self.presses} presses", sight)
            if sight.place == "question":
                sight = await screen.tap((await self._note("question", sight)).named("yes"))
            if sight.tone == "refused":
                raise RuntimeError(f"{action!r} of {route} was refused: {sight.toast}")

    async def play_out(self) -> None:
        """From the lobby to the result."""
        screen, bot = self._screen, self._bot
        lobby = await self._note("lobby", await screen.look())
        await screen.tap(lobby.offering("begin")[0])
        for _ in range(_MOST_STEPS):
            snapshot = await bot.snapshot()
            table = snapshot.table
            if table.ended:
                result = await self._note("result", await screen.look())
                if self._on_new:
                    await self._browse(result)
                return
            if (seat := table.seat_of(screen.person)) is not None and seat in table.awaited():
                await self._move(snapshot, seat)
                continue
            if (kind := "waiting" + " later" * (self.presses > _BROWSE_FROM)) not in self.kinds:
                await self._note(kind, await screen.look())
            if awaited := table.awaited():
                name = table.seats[awaited[0]].person.partition(":")[2]
                await bot.type_move(name, self._choose(snapshot, awaited[0]))
                self.typed += 1
            else:
                await bot.wait(_PAUSE)
        raise RuntimeError(f"The game has not ended after {_MOST_STEPS} steps.")
