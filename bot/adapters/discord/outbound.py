"""Our messages in Discord's terms."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any

import discord

from bot.adapters.discord.markup import escaped, unlinked
from bot.adapters.text import clip
from bot.chat import Button, Keys, Message
from bot.delivery.platform import Rejected, number_in

CONTENT, DESCRIPTION, TITLE, ALT_TEXT, LABEL = 2000, 4096, 256, 1024, 80
ROWS, IN_A_ROW, IN_A_SELECT = 5, 5, 25
_GOLD = 0xF7BE3E
_STYLES = {
    "plain": discord.ButtonStyle.secondary,
    "primary": discord.ButtonStyle.primary,
    "chosen": discord.ButtonStyle.success,
    "danger": discord.ButtonStyle.danger,
}
# No payload has this character. What follows it in an id only tells two buttons apart.
_APART = "·"


def action_of(id: str) -> str:
    return id.partition(_APART)[0]


def _chunks(buttons: Sequence[Button], size: int) -> list[Sequence[Button]]:
    return [buttons[at : at + size] for at in range(0, len(buttons), size)]


def _rows(keys: Sequence[Keys]) -> list[tuple[str, Sequence[Button]]]:
    """Rows of buttons, or with a prompt a select. The longest groups fold first, until five rows are enough."""
    rows = [[("", chunk) for chunk in _chunks(group.buttons, IN_A_ROW)] for group in keys]
    for at in sorted(range(len(keys)), key=lambda at: -len(keys[at].buttons)):
        if keys[at].prompt and sum(map(len, rows)) > ROWS:
            rows[at] = [(keys[at].prompt, chunk) for chunk in _chunks(keys[at].buttons, IN_A_SELECT)]
    return [row for group in rows for row in group]


def _items(keys: Sequence[Keys]) -> list[discord.ui.Item[Any]]:
    items: list[discord.ui.Item[Any]] = []
    ids: set[str] = set()

    def id_of(key: Button) -> str:
        id = f"{key.action}{_APART}{len(ids)}" if key.action in ids or key.disabled else key.action
        ids.add(id)
        return id

    for row, (prompt, buttons) in enumerate(_rows(keys)):
        if prompt:
            # A select can only be disabled as a whole.
            open = [key for key in buttons if not key.disabled]
            options = [
                discord.SelectOption(label=clip(key.label, LABEL), value=id_of(key))
                for key in open or buttons
            ]
            items.append(
                discord.ui.Select(
                    custom_id=f"select:{row}", placeholder=prompt, options=options, disabled=not open, row=row
                )
            )
            continue
        for key in buttons:
            target: dict[str, Any] = {"url": key.url} if key.url else {"custom_id": id_of(key)}
            label, style = clip(key.label, LABEL), _STYLES[key.style]
            items.append(
                discord.ui.Button(label=label, style=style, disabled=key.disabled, row=row, **target)
            )
    return items


def view(keys: Sequence[Keys]) -> discord.ui.View:
    """Only a layout. Presses are read from the gateway, so that buttons need no memory and survive restarts."""
    if len(_rows(keys)) > ROWS:
        raise Rejected(f"the buttons need more than {ROWS} rows")
    layout = discord.ui.View(timeout=None)
    for item in _items(keys):
        layout.add_item(item)
    layout.stop()
    return layout


def _text(message: Message, room: int, *, twin: bool) -> str:
    text = clip(escaped(message.text), room)
    block = (
        clip(unlinked(message.twin).replace("`", "ˋ"), room - len(text) - 60)
        if twin and room - len(text) > 100
        else ""
    )
    return f"```\n{block}\n```\n{text}" if block else text


def rights_of(allowed: discord.Permissions) -> dict[str, bool]:
    """As `parts` takes them."""
    return {"embeds": allowed.embed_links, "attach": allowed.attach_files}


def parts(message: Message, *, embeds: bool = True, attach: bool = True) -> dict[str, Any]:
    """A title or a caption stands in an embed, which leaves the content free for the answer to a press.

    The picture is a plain attachment above it, since desktop clients shrink an embed's image.
    """
    pinged = [discord.Object(number_in(mention.person)) for mention in message.mentions]
    pings = " ".join(f"<@{user.id}>" for user in pinged)
    file = (message.picture or message.file) if attach else None
    files = (
        [discord.File(BytesIO(file.data), file.name, description=clip(message.twin, ALT_TEXT) or None)]
        if file
        else []
    )
    twin, cards = not (attach and message.picture), []
    if embeds and (message.title or (message.picture and message.text)):
        description = _text(message, DESCRIPTION, twin=twin)
        cards.append(
            discord.Embed(
                title=clip(escaped(message.title), TITLE) or None, description=description, colour=_GOLD
            )
        )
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
