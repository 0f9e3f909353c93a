"""The message that shows a board, a panel or a bulletin: edited in place, or posted anew."""

from dataclasses import dataclass

from msgspec.structs import replace

from bot.chat import File, Mention
from bot.delivery.platform import MessageGone, Rejected
from bot.delivery.sender import NotYet, Sender
from bot.screens.render_pool import RENDER_POOL
from bot.screens.screen import Screen
from bot.services.outages import even_without_redis
from bot.store import outgoing
from bot.store.outbox import Posted

_LONGEST_ANIMATION = 30


@dataclass
class LiveMessage:
    sender: Sender
    place: str
    ephemeral_token: str = ""

    @property
    def posted(self) -> Posted:
        return self.sender.posted(self.place)

    async def remove(self) -> None:
        await self.sender.remove(self.posted.handle)
        self.posted.handle = ""

    async def animate(self, screen: Screen) -> None:
        """Plays a new animation in the message, and keeps the item for the still picture after it."""
        sender, posted, clock = self.sender, self.posted, self.sender.services.clock
        if 0 < posted.hold_until - clock() < _LONGEST_ANIMATION:
            raise NotYet(posted.hold_until)
        animation = screen.picture and screen.picture.animation
        if (
            not animation
            or animation.number <= posted.animated
            or sender.text_only
            or not sender.room.animations
        ):
            return
        # Noted first, so that an animation that cannot be drawn or sent never stands in the board's way.
        posted.animated = animation.number
        # It takes as long as four pictures, so it gives way while other chats wait for theirs.
        if posted.handle and not RENDER_POOL.crowded:
            data, seconds = await RENDER_POOL.draw(animation.draw)
            moving = replace(screen.unpainted(), picture=File("board.gif", data), only=self.ephemeral_token)
            with sender.or_else(MessageGone, Rejected):
                await sender.write(moving, posted.handle)
                posted.digest, posted.hold_until = "", clock() + seconds
                raise NotYet(posted.hold_until)

    async def show(
        self,
        screen: Screen,
        *,
        anew: bool,
        loud: bool = False,
        mentions: tuple[Mention, ...] = (),
        keep_old: bool = False,
    ) -> None:
        sender, posted, clock = self.sender, self.posted, self.sender.services.clock
        digest = screen.digest(sender.text_only, self.ephemeral_token)
        # Sends that seemed to fail may have arrived. Going back to the old message keeps copies from piling up.
        anew = anew and (sender.platform.resends_safely or sender.pending.progress.unsure < 2)
        in_place = posted.handle and not anew and not sender.no_edits
        if in_place and digest == posted.digest:
            return
        message = screen.unpainted() if sender.text_only else await screen.painted()
        message = replace(message, loud=loud, mentions=mentions, only=self.ephemeral_token)
        # Until this succeeds, the message may show anything.
        posted.digest = ""
        if in_place:
            with sender.or_else(*() if self.ephemeral_token else (MessageGone,)):
                await sender.write(message, posted.handle)
                posted.digest, posted.drawn_at = digest, clock()
                return
        handle = await sender.write(message, nonce=f"{self.place}:{posted.handle}")
        old, posted.handle, posted.digest = posted.handle, handle, digest
        posted.posted_at = posted.drawn_at = clock()
        if old and keep_old:
            with even_without_redis():
                await sender.services.mailer.post(outgoing.KeptThrow(old, chat=sender.chat, at=clock()))
        elif old != handle:
            await sender.remove(old)
