"""`replay` and `hint`."""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any

from bot.games.registry import GAMES
from bot.screens.refusals import explain
from bot.texts import SOURCE
from engines.record import MAX_BYTES, Record, RecordError, read_record
from engines.replay import IllegalMove, Replay

# The fields of a JSON line, and the same for a person to read.
Report = tuple[dict[str, Any], str]


def load(path: Path) -> Record:
    try:
        with path.open("rb") as file:
            return read_record(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise RecordError(f"the file cannot be read ({error.strerror})") from None


def printable(text: str) -> str:
    """Names from a file must not steer the terminal."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def position(replay: Replay) -> Report:
    engine, state, names = replay.engine, replay.state, replay.players
    due = engine.due(state)
    scores = dict(zip(names, engine.scores(state), strict=True))
    winners = [names[seat] for seat in engine.winners(state)]
    legal = {names[seat]: [str(move) for move in engine.legal(state, seat)] for seat in due}
    lines = [f"finished, won by {' and '.join(winners)}" if winners else "not finished"]
    lines += [f"  {name}: {score}" for name, score in scores.items()]
    for name, moves in legal.items():
        lines.append(
            f"  {name} can play: {', '.join(moves[:12])}{f' … ({len(moves)} in all)' * (len(moves) > 12)}"
        )
    fields = {
        "finished": not due,
        "scores": scores,
        "winners": winners,
        "to_act": list(legal),
        "legal": legal,
    }
    return fields, "\n".join(lines)


def hint(replay: Replay) -> Report:
    engine, game = replay.engine, GAMES[replay.engine.name]
    if not (due := engine.due(replay.state)):
        raise RecordError("the game is over, so there is no move to hint at")
    advice = engine.advise(engine.view(replay.state, due[0]), due[0], Random(0))
    player, reason = replay.players[due[0]], game.reason(advice, game.words(SOURCE))
    return {
        "move": str(advice.move),
        "player": player,
        "reason": reason,
    }, f"{player}: {advice.move}\n  {reason}"


def illegal(replay: Replay, move: IllegalMove) -> Report:
    game, entry = GAMES[replay.engine.name], replay.record.moves[move.number - 1]
    reason = move.cause if isinstance(move.cause, str) else explain(game, move.cause, SOURCE)
    return {
        "illegal": move.number,
        "reason": reason,
    }, f"move {move.number} ({entry.player}: {entry.move}) is illegal: {reason}"


def report(paths: list[Path], describe: Callable[[Replay], Report], *, as_json: bool) -> int:
    """Prints a result for each file, and returns the exit status."""
    status = 0
    for path in paths:
        failed = True
        try:
            replay = Replay(load(path))
            fields, text = describe(replay.run())
            failed = False
        except IllegalMove as move:
            fields, text = illegal(replay, move)
        except RecordError as error:
            fields, text = {"error": str(error)}, str(error)
        status = 2 if failed else status
        if as_json:
            print(json.dumps(fields))
        if not as_json or "error" in fields:
            print(printable(f"{path}: {text}"), file=sys.stderr if failed else sys.stdout)
    return status
