"""Answers that go through the outbox, where they wait their turn and are not lost."""

from collections.abc import Callable
from dataclasses import replace

from msgspec import structs

from bot.chat import Answer, Button, Chat, Keys, Message, Request
from bot.services.mailer import Mailer
from bot.texts import words


def as_message(answer: Answer) -> Message:
    choices = tuple(filter(None, (answer.confirm, answer.decline)))
    return answer.message or Message(answer.text, keys=(Keys(choices),) if choices else ())


async def post_publicly(mailer: Mailer, request: Request, answer: Answer) -> None:
    """For a platform whose own way to answer has failed, or does not exist for this request."""
    if answer.tone == "public":
        await mailer.reply(request.chat, request.sender.person, as_message(answer), request.id)


async def post_answer(
    mailer: Mailer, link: Callable[[str], str], direct: Chat, reply_to: str, request: Request, answer: Answer
) -> Answer:
    """For a platform on which only a press has a private answer, and only a short one. Returns that.

    `link` makes the address that opens `direct`, the sender's private chat, and asks for something there.
    """
    _ = words(answer.language)
    person, press = request.sender.person, request.press
    key = Button(_("Open our private chat"), url=link(answer.jump or request.command))
    elsewhere = Message(_("That is for your eyes only, so I answer in private."), keys=(Keys((key,)),))
    if not (answer.message or answer.tone == "public" or (answer.tone != "done" and not press)):
        return answer
    message = as_message(answer)
    if answer.tone == "secret" and not request.chat.private:
        if press:
            return replace(answer, jump=request.command)
        if not answer.jump:
            await mailer.reply(direct, person, message, request.id)
        message = elsewhere
    handle = press.handle if press and answer.in_place else ""
    if await mailer.reply(
        request.chat, person, structs.replace(message, reply_to=reply_to), request.id, handle
    ):
        return answer
    return replace(answer, tone="refused", text=_("That is too much at once. Wait a moment, then try again."))
