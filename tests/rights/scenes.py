"""The situations in which the rows of the matrix are tried. Theo is a third player, and Nina a newcomer."""

from tests.rights.matrix import HOST, PLAYER


async def empty(club): ...


async def lobby(club, terms="kniffel turns=together"):
    await club.do(HOST, f"/play {terms}")
    for name in (PLAYER, "Theo"):
        await club.do(name, "/join")


async def game(club):
    """All three are due at once."""
    await lobby(club)
    await club.do(HOST, "/begin")
