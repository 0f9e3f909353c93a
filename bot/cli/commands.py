"""The command line. Each command imports what it needs, so that the small ones start quickly."""

import asyncio
import io
import sys
from pathlib import Path
from typing import Annotated

import typer

from bot.host.errors import HostError
from engines.record import RecordError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
Files = Annotated[list[Path], typer.Argument(metavar="FILE…", help="Records, as /export writes them.")]
AsJson = Annotated[bool, typer.Option("--json", help="One line of JSON for each result.")]


@app.callback(invoke_without_command=True)
def run(context: typer.Context) -> None:
    """Runs the games bot on each platform that has a token, or with none, a local chat page."""
    if context.invoked_subcommand is None:
        from bot.app import serve
        from bot.host.settings import load_settings

        asyncio.run(serve(load_settings()))


@app.command()
def replay(files: Files, as_json: AsJson = False) -> None:
    """Plays records through the engines."""
    from bot.cli import records

    raise typer.Exit(records.report(files, records.position, as_json=as_json))


@app.command()
def hint(files: Files, as_json: AsJson = False) -> None:
    """Gives the strong computer player's move for the first seat due."""
    from bot.cli import records

    raise typer.Exit(records.report(files, records.hint, as_json=as_json))


@app.command()
def simulate(
    game: str,
    games: Annotated[int, typer.Option(min=1, help="How many games to play.")] = 100,
    players: Annotated[str, typer.Option(help="random, simple or strong for each player.")] = "simple,simple",
    seed: Annotated[int | None, typer.Option(help="The same seed plays the same games.")] = None,
    option: Annotated[list[str] | None, typer.Option(metavar="NAME=VALUE", help="A game option.")] = None,
    as_json: AsJson = False,
) -> None:
    """Lets computer players play each other, with the seats rotating."""
    from bot.cli import simulation

    simulation.report(game, games, players, seed, option or [], as_json=as_json)


@app.command()
def verify(file: Path) -> None:
    """Checks a finished record's dice, shuffles and tremors against its seed and commitment."""
    from bot.cli import records
    from bot.cli.verify import difference, summary

    record = records.load(file)
    found = difference(record)
    print(records.printable(f"Not as the seed gives it: {found}." if found else summary(record)))
    raise typer.Exit(1 if found else 0)


@app.command()
def doctor() -> None:
    """Checks the tokens and Redis, and says how to mend what is wrong."""
    from bot.cli.doctor import report
    from bot.host.settings import load_settings

    raise typer.Exit(asyncio.run(report(load_settings())))


@app.command()
def backup(
    file: Path, overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the file.")] = False
) -> None:
    """Writes all games, settings and results into a file, also while the bot runs."""
    from bot.cli.transfer import save

    print(asyncio.run(save(file, overwrite=overwrite)))


@app.command()
def restore(
    file: Path,
    replace: Annotated[bool, typer.Option("--replace", help="Erase what the store holds.")] = False,
) -> None:
    """Reads a backup into the store. Stop the bot first."""
    from bot.cli.transfer import load

    print(asyncio.run(load(file, replace=replace)))


@app.command()
def take_over() -> None:
    """Gives the store to the bot whose tokens are set, in place of another. Stop that one first."""
    from bot.cli import transfer

    print(asyncio.run(transfer.take_over()))


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A player's name must not stop the output on a terminal that cannot show it.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app()
    except HostError as error:
        sys.exit(str(error))
    except RecordError as error:
        print(f"{str(error)[0].upper()}{str(error)[1:]}.", file=sys.stderr)
        sys.exit(2)
