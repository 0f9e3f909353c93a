"""Our messages in Discord's terms, and its errors in ours."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from typing import Any

import aiohttp
import discord

from bot.adapters.text import clip
from bot.chat import Button, Keys, Message
from bot.delivery.platform import Blocked, ChatGone, MessageGone, Rejected, Unsure, Wait

CONTENT, DESCRIPTION, TITLE, ALT_TEXT, LABEL = 2000, 4096, 256, 1024, 80
ROWS, IN_A_ROW, IN_A_SELECT = 5, 5, 25
_GOLD = 0xF7BE3E
_STYLES = {
    "plain": discord.ButtonStyle.secondary,
    "primary": discord.ButtonStyle.primary,
    "chosen": discord.ButtonStyle.success,
    "danger": discord.ButtonStyle.danger,
}
# Unknown message, webhook and interaction; a token that has run out; too many edits of an old message; an archived thread.
_POST_ANEW = {10008, 10015, 10062, 50027, 30046, 50083}
# Unknown channel, guild and user; closed DMs; no guild in common.
_GONE = {10003, 10004, 10013, 50007, 50278}
# A missing permission; a server whose uploads Discord has limited.
TEXT_ONLY = {50013, 400001}
MISSING_ACCESS, _THREAD_LOCKED, _ANSWERED, _DMS_TOO_FAST = 50001, 160005, 40060, 40003


class AnsweredAlready(Rejected):
    """By another process with the same shard."""


def escaped(text: str) -> str:
    """Nothing in it is markup, a mention or a link with a false face."""
    text = re.sub(r"[\\*_~`|<\[\]]", r"\\\g<0>", text)
    text = re.sub(r"^(\s*)([#>-])", r"\1\\\2", text, flags=re.MULTILINE)
    # Discord would renumber a list with a shared place in it.
    text = re.sub(r"^(\d+)\.", r"\1\\.", text, flags=re.MULTILINE)
    return text.replace("@", "@\u2060")


def _chunks(buttons: Sequence[Button], size: int) -> list[Sequence[Button]]:
    return [buttons[at : at + size] for at in range(0, len(buttons), size)]


def _rows(keys: Sequence[Keys]) -> list[tuple[str, Sequence[Button]]]:
    """Rows of buttons, or with a prompt a select. The longest groups fold first, until five rows are enough."""
    rows = [[("", chunk) for chunk in _chunks(group.buttons, IN_A_ROW)] for group in keys]
    for at in sorted(range(len(keys)), key=lambda at: -len(keys[at].buttons)):
        if keys[at].prompt and sum(map(len, rows)) > ROWS:
            rows[at] = [(keys[at].prompt, chunk) for chunk in _chunks(keys[at].buttons, IN_A_SELECT)]
    return [row for group in rows for row in group]


def view(keys: Sequence[Keys]) -> discord.ui.View:
    """Only a layout. Presses are read from the gateway, so that buttons need no memory and survive restarts."""
    layout = discord.ui.View(timeout=None)
    for row, (prompt, buttons) in enumerate(_rows(keys)):
        if prompt:
            options = [
                discord.SelectOption(label=clip(key.label, LABEL), value=key.action) for key in buttons
            ]
            layout.add_item(
                discord.ui.Select(custom_id=f"select:{row}", placeholder=prompt, options=options, row=row)
            )
            continue
        for key in buttons:
            target: dict[str, Any] = {"url": key.url} if key.url else {"custom_id": key.action}
            layout.add_item(
                discord.ui.Button(label=clip(key.label, LABEL), style=_STYLES[key.style], row=row, **target)
            )
    layout.stop()
    return layout


def _text(message: Message, room: int, *, twin: bool) -> str:
    text = clip(escaped(message.text), room)
    block = (
        clip(message.twin.replace("`", "ˋ"), room - len(text) - 60) if twin and room - len(text) > 100 else ""
    )
    return f"```\n{block}\n```\n{text}" if block else text


def parts(message: Message, *, embeds: bool = True, attach: bool = True) -> dict[str, Any]:
    """A titled message stands in an embed, which leaves the content free for the answer to a press."""
    pinged = [discord.Object(int(mention.person.partition(":")[2])) for mention in message.mentions]
    pings = " ".join(f"<@{user.id}>" for user in pinged)
    file = (message.picture or message.file) if attach else None
    files = (
        [discord.File(BytesIO(file.data), file.name, description=clip(message.twin, ALT_TEXT) or None)]
        if file
        else []
    )
    twin, cards = not (attach and message.picture), []
    if message.title and embeds:
        description = _text(message, DESCRIPTION, twin=twin)
        cards.append(
            discord.Embed(title=clip(escaped(message.title), TITLE), description=description, colour=_GOLD)
        )
        if file and message.picture:
            cards[0].set_image(url=f"attachment://{file.name}")
        content = pings
    else:
        head = "\n".join(filter(None, (pings, message.title and f"**{escaped(message.title)}**")))
        tail = message.unattached if message.file and not attach else ""
        content = "\n".join(
            filter(None, (head, _text(message, CONTENT - len(head + tail) - 20, twin=twin), tail))
        )
    mentions = discord.AllowedMentions(everyone=False, roles=False, users=pinged or False, replied_user=False)
    return {
        "content": content,
        "embeds": cards,
        "view": view(message.keys),
        "files": files,
        "allowed_mentions": mentions,
    }


def edit_parts(message: Message, *, embeds: bool = True, attach: bool = True) -> dict[str, Any]:
    # `attachments` names all that the message keeps, so the old picture goes.
    fields = parts(message, embeds=embeds, attach=attach)
    fields["attachments"] = fields.pop("files")
    return fields


def wording(content: str, embeds: Sequence[discord.Embed]) -> list[str]:
    """A message's texts, trimmed as Discord trims them."""
    return [content.strip(), *((card.description or "").strip() for card in embeds)]


@contextmanager
def translated_errors() -> Iterator[None]:
    try:
        yield
    except discord.RateLimited as limited:
        raise Wait(limited.retry_after) from None
    except discord.HTTPException as error:
        cause = f"{error.status} code {error.code}"
        if error.code in _POST_ANEW:
            raise MessageGone(cause) from None
        if error.code == _ANSWERED:
            raise AnsweredAlready(cause) from None
        if error.code in _GONE:
            raise ChatGone(cause) from None
        if error.status == 429 or error.code == _DMS_TOO_FAST:
            raise Wait(float(error.response.headers.get("Retry-After", 60))) from None
        if error.status in (401, 403) or error.code == _THREAD_LOCKED:
            raise Blocked(cause) from None
        raise (Unsure if error.status >= 500 else Rejected)(cause) from None
    except (aiohttp.ClientError, OSError) as error:
        raise Unsure(type(error).__name__) from None
