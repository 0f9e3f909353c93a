"""Who wrote a message, whom it points at, and who is in a group."""

from telegram import ChatMember, ChatMemberRestricted, Message, MessageEntity

from bot.chat import Mention


def by_an_anonymous_admin(message: object) -> bool:
    """Anybody may write in the name of a channel of theirs, but only an admin in that of the chat itself."""
    return isinstance(message, Message) and message.sender_chat == message.chat


def pointed_at(message: Message) -> Mention | None:
    """A mention by @username comes without the person's id, and is of no use."""
    users = [entity.user for entity in message.entities if entity.type == MessageEntity.TEXT_MENTION]
    # In a topic, a message that replies to none comes as a reply to the topic's first.
    if (original := message.reply_to_message) and not (original.forum_topic_created or original.sender_chat):
        users.append(original.from_user)
    user = next((user for user in users if user and not user.is_bot), None)
    return Mention(f"telegram:{user.id}", user.first_name) if user else None


def is_out(member: ChatMember) -> bool:
    """Somebody who is restricted stays so when they leave."""
    if isinstance(member, ChatMemberRestricted):
        return not member.is_member
    return member.status in (ChatMember.LEFT, ChatMember.BANNED)
