"""Every command and button, declared once. Old messages carry these names, so none may go or change its meaning."""

import re

from bot.chat.payload import TABLE_ID, Payload
from bot.games.registry import GAMES
from bot.handlers import (
    absence,
    account,
    admin,
    bars,
    daily,
    daily_pages,
    ending,
    lesson,
    lesson_steps,
    linking,
    moves,
    pages,
    panels,
    preferences,
    slow_play,
    stats,
    table_pages,
    touch,
)
from bot.handlers.command import Argument, Command
from bot.handlers.lobbies import invitations, joining, opening, rematch, seats, set_up
from bot.handlers.rights import Right
from bot.handlers.routing import lobby_for
from bot.handlers.tournament import looking, organiser, sign_up
from bot.table.daily import daily_games
from render.scene import N_

_GAME = Argument("game", N_("The game"))
_STATS = Argument("game", N_("The game, the period, or both"), (*GAMES, "week", "month", "year", "server"))
_CODE = Argument("code", N_("An invitation's code, if you have one"), completed=False)
_SETTINGS = (
    "remind 12h",
    "quiet 22-8",
    "zone Berlin",
    "away 3 days",
    "away off",
    "language de",
    "chat zone Berlin",
)

# Telegram's menu has this order, so a newcomer's commands come first.
_ALL = (
    Command(
        "play",
        opening.play,
        N_("Open a table"),
        Argument("game", N_("The game, and options such as deadline=24h")),
        options=N_("Options, such as deadline=24h"),
        aliases=("spielen",),
        shows_board=True,
        opens_tables=True,
        linkable=True,
        needs=Right.OPEN,
    ),
    Command(
        "learn",
        lesson.learn,
        N_("Learn a game in three minutes"),
        _GAME,
        aliases=("lernen",),
        needs=Right.PLAY,
        shows_board=True,
        linkable=True,
        on_page=True,
    ),
    Command(
        "daily",
        daily.play,
        N_("Play today's solo game"),
        Argument("game", N_("The game"), tuple(daily_games())),
        aliases=("tagesspiel",),
        shows_board=True,
        opens_tables=True,
        linkable=True,
        needs=Right.OPEN,
    ),
    Command("help", pages.help_page, N_("How it works"), aliases=("hilfe",), anonymous=True),
    Command(
        "rules",
        pages.rules,
        N_("Read the short rules"),
        _GAME,
        aliases=("regeln",),
        private=True,
        linkable=True,
        anonymous=True,
        on_page=True,
    ),
    Command(
        "tournament",
        sign_up.tournament,
        N_("Run a game night or a league"),
        Argument("game", N_("The game, and options such as rounds=3 size=4 start=20:00")),
        options=N_("Options, such as rounds=3 size=4 start=20:00"),
        aliases=("turnier",),
        anonymous_admin=True,
        shows_board=True,
        opens_tables=True,
    ),
    Command(
        "join",
        joining.join,
        N_("Take a seat"),
        _CODE,
        linkable=True,
        on_page=True,
        needs=Right.PLAY,
        finds_table=joining.table_to_join,
    ),
    Command(
        "invite",
        invitations.invite,
        N_("Invite a friend to your lobby"),
        Argument("withdraw", N_("off withdraws the invitation"), ("off",)),
        aliases=("einladen",),
        linkable=True,
        on_page=True,
        needs=Right.LOBBY,
        finds_table=invitations.own_lobby,
    ),
    Command(
        "begin",
        joining.begin,
        N_("Start the game"),
        shows_board=True,
        on_page=True,
        needs=Right.LOBBY,
        finds_table=lobby_for,
    ),
    Command(
        "bot",
        joining.computer,
        N_("Seat a computer player"),
        Argument("level", N_("simple or strong"), ("simple", "strong")),
        on_page=True,
        needs=Right.LOBBY,
        finds_table=lobby_for,
    ),
    Command(
        "roll",
        moves.roll,
        N_("Throw the dice"),
        Argument("colour", N_("Only in CUBE: the colour of your stone"), of_move="roll "),
        shows_board=True,
        needs=Right.SEAT,
    ),
    Command(
        "move",
        moves.move,
        N_("Type a move"),
        Argument("move", N_("The move, such as: keep 3 3 5"), of_move=""),
        shows_board=True,
        needs=Right.SEAT,
    ),
    Command("table", touch.open_table, N_("Play on the picture itself"), aliases=("tisch",), linkable=True),
    Command("board", panels.board, N_("Show the board again"), shows_board=True),
    Command(
        "hint",
        moves.hint,
        N_("Ask the computer for advice"),
        aliases=("tipp",),
        costly=True,
        on_page=True,
        needs=Right.SEAT,
    ),
    Command("undo", moves.undo, N_("Take back your last move"), on_page=True, needs=Right.SEAT),
    Command("mygames", account.my_games, N_("List your tables"), costly=True, linkable=True),
    Command("stats", stats.stats, N_("Results and ratings"), _STATS, costly=True),
    # Anybody has settings of their own. `set_room` asks for Right.SETTINGS when one is the chat's.
    Command(
        "settings",
        preferences.settings,
        N_("Language, reminders, quiet hours"),
        Argument("setting", N_("For example: quiet 22-7"), _SETTINGS),
        aliases=("einstellungen",),
        linkable=True,
        anonymous_admin=True,
    ),
    Command(
        "link",
        linking.link,
        N_("Share tables with another chat"),
        Argument("code", N_("The other chat's code, or: off"), ("off",)),
        opens_tables=True,
        needs=Right.MANAGE,
        anonymous_admin=True,
    ),
    Command("export", table_pages.export, N_("Get the game's record as a file"), costly=True),
    Command("leave", ending.leave, N_("Give up your seat"), on_page=True, needs=Right.SEAT),
    Command(
        "kick",
        seats.kick,
        N_("Free a seat at your table"),
        Argument("name", N_("The player's name"), completed=False),
        on_page=True,
        needs=Right.HOST,
        finds_table=seats.table_to_kick_from,
        anonymous_admin=True,
    ),
    Command("stop", ending.stop, N_("End the game early"), on_page=True, anonymous_admin=True),
    Command("forget", account.forget, N_("Erase your data")),
    Command("admin", admin.front_page, N_("Manage this chat"), needs=Right.ADMIN, anonymous_admin=True),
    Command(
        "bar",
        bars.bar,
        N_("Keep somebody from playing here"),
        Argument("person", N_("Who"), person=True),
        aliases=("sperren",),
        needs=Right.SERVER,
        anonymous_admin=True,
    ),
    # Telegram sends /start when someone opens the private chat.
    Command("start", pages.greet, aliases=("start",), anonymous=True),
    # From here on they are only buttons. First those of greeting, menu and lobby.
    Command("greet", pages.greet),
    Command("new", opening.from_menu, shows_board=True, opens_tables=True, needs=Right.OPEN),
    Command("rematch", rematch.rematch, shows_board=True, opens_tables=True, on_page=True, needs=Right.OPEN),
    Command("options", set_up.fold_options, on_page=True, needs=Right.SEAT),
    Command("option", set_up.option, on_page=True, needs=Right.LOBBY),
    Command("pace", set_up.pace, on_page=True, needs=Right.LOBBY),
    Command("thread", set_up.thread, needs=Right.LOBBY),
    Command("unkick", seats.unkick, on_page=True, needs=Right.HOST),
    Command("admit", seats.admit, on_page=True, needs=Right.SEAT),
    Command("decline", seats.decline, on_page=True, needs=Right.SEAT),
    # Playing.
    Command("act", moves.act, shows_board=True, on_page=True, needs=Right.SEAT),
    Command("yes", moves.yes, on_page=True, needs=Right.SEAT),
    Command("no", moves.no, on_page=True, needs=Right.SEAT),
    Command("lesson", lesson_steps.serve, on_page=True, needs=Right.SEAT),
    Command("panel", panels.panel, linkable=True, needs=Right.SEAT),
    Command("private", panels.private, needs=Right.SEAT),
    # A table's pages.
    Command("more", table_pages.more, private=True, linkable=True, on_page=True),
    Command("overview", table_pages.overview, costly=True, private=True, linkable=True, on_page=True),
    Command("lookback", table_pages.look_back, costly=True, private=True, linkable=True, on_page=True),
    Command("seal", table_pages.seal, private=True, linkable=True, on_page=True),
    Command("dice", table_pages.dice, costly=True, on_page=True),
    Command("review", table_pages.review, costly=True, on_page=True),
    Command("peek", table_pages.peek, costly=True, on_page=True),
    Command("close", table_pages.close),
    # Absence, and games over days.
    Command("orders", absence.orders, on_page=True, needs=Right.SEAT),
    Command("order", absence.order, on_page=True, needs=Right.SEAT),
    Command("autopilot", absence.autopilot, on_page=True, needs=Right.SEAT),
    Command("back", absence.back, on_page=True, needs=Right.SEAT),
    Command("standin", absence.stand_in, on_page=True, needs=Right.SEAT),
    Command("mytime", slow_play.ask_zone, private=True, linkable=True),
    Command("zone", slow_play.zone),
    Command("notify", slow_play.notify, private=True, linkable=True),
    Command("fewer", slow_play.fewer_visits, on_page=True, needs=Right.SEAT),
    Command("next", slow_play.next_game),
    Command("resume", panels.resume, needs=Right.SEAT),
    # The daily game.
    Command("dailygames", daily_pages.games),
    Command("dailymenu", daily_pages.settings),
    Command("dailyset", daily_pages.change_setting, opens_tables=True, needs=Right.SETTINGS),
    Command("dailyresult", daily_pages.result, costly=True, linkable=True),
    Command("dailyrival", daily_pages.computers_game, costly=True, on_page=True),
    Command("dailyboard", daily_pages.standings, costly=True, on_page=True),
    # Settings and links.
    Command("set", preferences.pressed),
    Command("linkyes", linking.agree, needs=Right.MANAGE),
    Command("linkno", linking.decline, needs=Right.MANAGE),
    # A tournament's. Their handlers check the rights, which are those of the tournament's chats.
    Command("enter", sign_up.enter, linkable=True),
    Command("withdraw", sign_up.withdraw),
    Command("kickoff", organiser.begin),
    Command("terms", organiser.set_terms, linkable=True),
    Command("organise", organiser.organise, linkable=True),
    Command("pause", organiser.pause),
    Command("players", organiser.players),
    Command("expel", organiser.expel),
    Command("readmit", organiser.readmit),
    Command("abort", organiser.end),
    Command("mytable", looking.my_table, on_page=True),
    Command("standings", looking.standings, costly=True, linkable=True, on_page=True),
    Command("scoring", looking.scoring, linkable=True),
    Command("watch", looking.watch, linkable=True),
    Command("spectate", looking.spectate, costly=True),
    # The admin's page.
    Command("managed", admin.managed, needs=Right.SERVER),
    Command("games", admin.games, needs=Right.SERVER),
    Command("shut", admin.close_tables, needs=Right.ADMIN),
    Command("reset", admin.reset, needs=Right.ADMIN),
    Command("unbar", bars.let_back, needs=Right.SERVER),
    # In place of a request that cannot be served.
    Command("anonymous", pages.anonymous),
    Command("outdated", pages.outdated),
)
COMMANDS = {command.name: command for command in _ALL}
MENU = tuple(command for command in _ALL if command.about)
_TYPED = {command.name: command for command in MENU} | {
    alias: each for each in _ALL for alias in each.aliases
}


def typed_command(name: str) -> Command | None:
    return _TYPED.get(name.lower())


def followed_link(start: str) -> Payload:
    """What a link to the bot asks for: `COMMAND`, `COMMAND_TABLE`, `COMMAND-GAME` or `join-CODE`.

    `t` stands for `panel`.
    """
    if match := re.fullmatch(f"([a-z]+)(?:_({TABLE_ID})|-([a-z0-9-]+))?", start):
        command = COMMANDS.get("panel" if match[1] == "t" else match[1])
        if command and command.linkable and (match[2] or command.about):
            text = match[3] if command.argument in (_GAME, _CODE) else ""
            return Payload(command.name, text or "", match[2] or "")
    return Payload("start")
