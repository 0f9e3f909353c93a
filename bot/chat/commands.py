"""The commands that people can type. Each adapter builds its menu from this list."""

from dataclasses import dataclass

from render.scene import N_


@dataclass(frozen=True)
class Command:
    name: str
    about: str
    # What may follow it, as a name and a description.
    argument: tuple[str, str] | None = None


COMMANDS = (
    Command("play", N_("Open a table"), ("game", N_("The game, and options such as deadline=24h"))),
    Command("join", N_("Take a seat")),
    Command("begin", N_("Start the game")),
    Command("bot", N_("Seat a computer player"), ("level", N_("simple or strong"))),
    Command("roll", N_("Throw the dice"), ("colour", N_("Only in CUBE: the colour of your stone"))),
    Command("move", N_("Type a move"), ("move", N_("The move, such as: keep 3 3 5"))),
    Command("board", N_("Show the board again")),
    Command("hint", N_("Ask the computer for advice")),
    Command("undo", N_("Take back your last move")),
    Command("rules", N_("Read the short rules"), ("game", N_("The game"))),
    Command("mygames", N_("List your tables")),
    Command("stats", N_("Results and ratings"), ("game", N_("The game"))),
    Command("settings", N_("Language, reminders, quiet hours"), ("setting", N_("For example: quiet 22-7"))),
    Command("link", N_("Share tables with another chat"), ("code", N_("The other chat's code, or: off"))),
    Command("export", N_("Get the game's record as a file")),
    Command("leave", N_("Give up your seat")),
    Command("stop", N_("End the game early")),
    Command("forget", N_("Erase your data")),
    Command("help", N_("How it works")),
)
# Telegram sends /start when someone opens the private chat.
TYPED = {command.name for command in COMMANDS} | {"start"}
