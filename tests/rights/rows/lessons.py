"""Lessons. From a Telegram group they lead to the private chat."""

from bot.store.models import Profile
from tests.rights.matrix import ANYBODY, PLAYER, Button, Row, both
from tests.rights.scenes import lobby


async def in_a_lesson(club):
    await club.do(PLAYER, "/learn kniffel")
    club.facts["table"] = (await club.services.store.documents.get(Profile, club.person(PLAYER))).lesson


ROWS = [
    *both("/learn kniffel", lobby, ANYBODY, may_store_nothing=True),
    Row(Button("lesson", "leave"), in_a_lesson, {PLAYER}, only="discord", hidden=True),
]
