"""Calls that are repeated until they succeed, and the report on whether updates can reach us."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

import structlog

from bot.adapters.telegram.failures import Contested, NoAnswer, TokenRefused, translated_errors
from bot.delivery.platform import Rejected, Undelivered, Wait
from bot.host.errors import HostError
from bot.services import Services

WRONG_TOKEN = "Telegram does not accept TELEGRAM_TOKEN: copy it again from @BotFather."
CONTESTED = "Another program is taking this Telegram bot's updates: stop it, or share its Redis."
# Asked for the same offset any sooner, Telegram hands out only that one update.
FIRST_PAUSE = 0.55
_LONGEST_PAUSE, _LONGEST_WAIT, _LONGEST_SIDE_PAUSE = 4, 20, 300
_MOST_REFUSALS = 4

Result = TypeVar("Result")

log = structlog.get_logger()


def advice(failure: Undelivered) -> str:
    if isinstance(failure, Contested):
        return CONTESTED
    if isinstance(failure, Rejected) and "webhook" in str(failure):
        return f"Telegram refuses the webhook ({failure}): check TELEGRAM_WEBHOOK_URL."
    if isinstance(failure, Wait):
        return "Telegram asks this bot to slow down: wait, and see that nothing else uses its token."
    return f"Telegram cannot be reached ({failure}): check the network and TELEGRAM_API_URL."


class Contact:
    def __init__(self, services: Services) -> None:
        self._outages, self._clock = services.outages, services.clock
        # Whether Telegram may be holding updates for us.
        self.behind = True

    def lost(self, cause: str, since: float | None = None) -> None:
        self.behind = True
        self._outages.lost("telegram", cause, since=since)

    def regained(self) -> None:
        self.behind = False
        self._outages.regained("telegram")

    async def insist(self, name: str, call: Callable[[], Awaitable[Result]], *, vital: bool = True) -> Result:
        """No update reaches us while a vital call fails. One quick failure is not worth a report."""
        since, failures, pause = self._clock(), 0, FIRST_PAUSE
        # Logged only once they have passed, so that a wrong token gets one sentence.
        refusals: list[Undelivered] = []

        def note(*passed: Undelivered) -> None:
            for each in (*refusals, *passed):
                log.warning("Telegram does not answer as it should", call=name, cause=str(each))
            refusals.clear()

        while True:
            told = 0.0
            try:
                with translated_errors():
                    result = await call()
            except Undelivered as failure:
                failures += 1
                if vital and isinstance(failure, TokenRefused):
                    refusals.append(failure)
                    if len(refusals) == _MOST_REFUSALS:
                        raise HostError(WRONG_TOKEN) from None
                else:
                    note(failure)
                    told = min(failure.seconds, _LONGEST_WAIT) if isinstance(failure, Wait) else 0
                    if vital and (failures > 1 or told > 1 or isinstance(failure, NoAnswer)):
                        self.lost(advice(failure), since)
            else:
                note()
                return result
            await asyncio.sleep(max(pause, told))
            pause = min(2 * pause, _LONGEST_PAUSE if vital else _LONGEST_SIDE_PAUSE)
