"""The `balance` command. Each subcommand calls a module of `balance.commands`, imported late."""

import gc
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from balance import __version__
from balance.errors import BalanceError
from balance.terminal import accept_any_text, printable, warn

Command = Callable[..., None]

_INTERRUPTED = 130
_DEBUG = "BALANCE_TRACEBACK"
_PATH = click.Path(path_type=Path, readable=False)
"""The readers check a path themselves, with better messages."""
_PATH_OR_LINK = click.Path(readable=False)
"""As text, since `Path` would fold the slashes of a link."""


class _Commands(click.Group):
    """Turns every failure into a message and an exit code."""

    def invoke(self, ctx: click.Context) -> None:
        try:
            super().invoke(ctx)
            _flush()
        except (click.ClickException, click.exceptions.Exit, BrokenPipeError):
            raise
        except KeyboardInterrupt:
            _fail("\nStopped. Run the same command to carry on.", _INTERRUPTED)
        except BalanceError as error:
            _fail(str(error), error.exit_code)
        except Exception as error:
            if os.environ.get(_DEBUG):
                raise
            _fail(_unexpected(error), 1)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


def _unexpected(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "This computer ran out of memory. Close other programs, or use fewer --threads."
    if isinstance(error, OSError) and error.strerror:
        return ": ".join(str(part) for part in (error.filename, error.strerror) if part) + "."
    return (
        f"balance failed: {type(error).__name__}: {error}\n"
        f"This is a fault in the tool or in a game. Set {_DEBUG}=1 to see where."
    )


def _fail(message: str, code: int) -> None:
    click.echo(printable(message), err=True)
    raise click.exceptions.Exit(code)


def _examples(*lines: str) -> str:
    return "\b\nExamples:\n" + "\n".join(f"  balance {line}" for line in lines)


def _game_names(ctx: click.Context, param: click.Parameter, start: str) -> list[str]:
    from balance.games import game_names

    return [name for name in game_names() if name.startswith(start)]


def _playing_options(command: Command) -> Command:
    options = (
        click.option("--games", type=int, metavar="N", help="Games for each set-up."),
        click.option("--seed", type=int, metavar="N", help="Another seed plays other deals."),
        click.option("--threads", type=int, metavar="N", help="Default: one for each core."),
        click.option("--out", type=_PATH, metavar="DIR", help="The folder for the report."),
        click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster."),
        click.option("--quiet", "-q", is_flag=True, help="Show no progress."),
        click.option("--open", "browse", is_flag=True, help="Open the report when it is done."),
    )
    for option in reversed(options):
        command = option(command)
    return command


def _present(show: Callable[[Any, Any], None], result: Any, browse: bool = False) -> None:
    from rich.console import Console

    show(result, Console())
    if browse:
        _open(result.report)


def _open(report: Path) -> None:
    import webbrowser

    # Windows cannot open a file: address in which letters such as Korean ones are escaped.
    path = report.resolve()
    if not webbrowser.open(str(path) if sys.platform == "win32" else path.as_uri()):
        warn(f"No browser could be started. Open {report} yourself.")


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog=_examples("init my-game", "check my-game/study.toml", "sweep my-game/study.toml --open"),
)
@click.version_option(__version__, prog_name="balance", message="%(prog)s %(version)s")
def cli() -> None:
    """Find out whether a tabletop game is balanced, by having bots play it very many times."""


@cli.command(epilog=_examples("serve", "serve my-game/study.toml", "serve cards.xlsx"))
@click.argument("study", type=_PATH, required=False)
@click.option("--port", type=int, metavar="N", help="Default: any that is free.")
@click.option("--threads", type=int, metavar="N", help="Default: one for each core.")
@click.option("--no-open", is_flag=True, help="Only print the link.")
def serve(study: Path | None, no_open: bool, **options: Any) -> None:
    """Open the workbench: change a card and see the result.

    It is a page that only this computer can reach. With no study, it offers to start one or to
    load a sheet. Your own files are never overwritten.
    """
    from balance.commands.serve import serve

    serve(study, open=not no_open, **options)


@cli.command(epilog=_examples("init my-game --xlsx", "init my-game --game new"))
@click.argument("folder", metavar="DIR", type=_PATH)
@click.option("--game", metavar="NAME", shell_complete=_game_names, help="See `balance list`.")
@click.option("--xlsx", is_flag=True, help="Write the cards as a workbook with drop-down lists.")
def init(folder: Path, game: str | None, xlsx: bool) -> None:
    """Write a study and a card sheet to start from.

    They run as they are, and no file is ever overwritten.
    """
    from balance.commands.init import init, show

    _present(show, init(folder, game=game, xlsx=xlsx))


@cli.command(epilog=_examples("check study.toml", "check cards.xlsx"))
@click.argument("study", type=_PATH_OR_LINK)
@click.option(
    "--game",
    metavar="NAME",
    shell_complete=_game_names,
    help="For a sheet alone: its game, or game file.",
)
@click.option("--games", type=int, metavar="N", help="Count as a sweep with this option would.")
def check(study: str, game: str | None, games: int | None) -> None:
    """Show how a study and its sheet, or a sheet alone, were read.

    It lists every problem, and counts the games that the study asks for. A game file is run, and
    played a few hundred times.
    """
    from balance.commands.check import check, show

    _present(show, check(study, games=games, game=game))


@cli.command(
    epilog=_examples(
        "sweep study.toml --open",
        "sweep study.toml --games 2000",
        "sweep study.toml --set cards.NAME.strength=9 --policy novice",
    )
)
@click.argument("study", type=_PATH)
@click.option("--set", metavar="KEY=VALUE", multiple=True, help="Replace a key of the study.")
@click.option("--policy", metavar="NAME", multiple=True, help="Play this bot. May be repeated.")
@_playing_options
def sweep(study: Path, browse: bool, **options: Any) -> None:
    """Play a study and write its report.

    The report goes to the study's `out`, or else to reports/<the study file's name>/. If a run is
    interrupted, the same command carries on from where it stopped.
    """
    from balance.commands.sweep import show, sweep

    _present(show, sweep(study, **options), browse)


@cli.command(
    epilog=_examples(
        "compare august.csv september.xlsx --open",
        "compare old.csv new.csv --policy novice --policy greedy",
    )
)
@click.argument("old", type=_PATH_OR_LINK)
@click.argument("new", type=_PATH_OR_LINK)
@click.option("--game", metavar="NAME", shell_complete=_game_names, help="Whose sheets these are.")
@click.option("--policy", metavar="NAME", multiple=True, help="A built-in bot. May be repeated.")
@click.option("--side", metavar="NAME", multiple=True, help="Default: each side of the sheets.")
@click.option("--study", type=_PATH, metavar="FILE", help="Play under this study's house rules.")
@_playing_options
def compare(old: str, new: str, browse: bool, **options: Any) -> None:
    """Show what each change between two card sheets does.

    It needs no study: both sheets are played on the same deals under the printed rules,
    or under the house rules of --study.
    """
    from balance.commands.compare import compare, show

    _present(show, compare(old, new, **options), browse)


@cli.command(epilog=_examples("tune study.toml --open"))
@click.argument("study", type=_PATH)
@_playing_options
def tune(study: Path, browse: bool, **options: Any) -> None:
    """Find the smallest changes that reach a study's target.

    The study's [tune] table gives the target and what may change. The result is written as a new
    sheet and study; your own files are never touched. A target that is not reached exits 1.
    """
    from balance.commands.tune import TargetNotReached, show, tune

    try:
        _present(show, tune(study, **options), browse)
    except TargetNotReached as missed:
        _present(show, missed.result, browse)
        _fail("The target was not reached.", missed.exit_code)


@cli.command(epilog=_examples("train study.toml"))
@click.argument("study", type=_PATH)
@_playing_options
def train(study: Path, browse: bool, **options: Any) -> None:
    """Fit a bot's weights to a study's cards and rules.

    New weights are kept only if they beat the old ones on fresh games.
    """
    from balance.commands.train import show, train

    _present(show, train(study, **options), browse)


@cli.command(
    epilog=_examples(
        "replay study.toml --cell 2 --game 41",
        "replay study.toml --seed 7 --game 41 --json",
        "replay old.csv --against new.csv --cell 2",
    )
)
@click.argument("study", type=_PATH_OR_LINK)
@click.option("--cell", type=int, default=0, metavar="N", help="Counts from 0, as in the report.")
@click.option("--game", type=int, default=0, metavar="N", help="Counts from 0.")
@click.option("--seed", type=int, metavar="N", help="The sweep's --seed, if it had one.")
@click.option("--change", metavar="CHANGE:CARD", multiple=True, help="Make an impact change first.")
@click.option(
    "--json", "as_json", is_flag=True, help="Give the set-up, actions and result as JSON."
)
@click.option("--against", type=_PATH_OR_LINK, metavar="NEW", help="Replay `compare STUDY NEW`.")
@click.option("--game-name", metavar="NAME", help="With --against: compare's --game.")
@click.option(
    "--study", "rules_from", type=_PATH, metavar="FILE", help="With --against: as for compare."
)
@click.option("--set", metavar="KEY=VALUE", multiple=True, help="As it was given to sweep.")
@click.option(
    "--policy", metavar="NAME", multiple=True, help="As it was given to sweep or compare."
)
@click.option("--side", metavar="NAME", multiple=True, help="With --against: as for compare.")
@click.option(
    "--learning-games", type=int, metavar="N", help="After a small --games: as the report gives it."
)
@click.option(
    "--report", type=_PATH, metavar="FOLDER", help="The --out of the sweep, if it had one."
)
def replay(study: str, as_json: bool, **options: Any) -> None:
    """Show one game of a sweep, move by move."""
    from balance.commands.replay import replay, show

    show(replay(study, **options), as_json)


@cli.command("list", epilog=_examples("list", "list GAME"))
@click.argument("game", required=False, shell_complete=_game_names)
def list_games(game: str | None) -> None:
    """Show the games, or one game's rules, effects and bots."""
    from balance.commands.list import list_games, show

    _present(show, list_games(game))


@cli.command(
    epilog="""\b
Add one of these lines to your shell's start-up file:
  eval "$(balance completion bash)"
  eval "$(balance completion zsh)"
  balance completion fish | source"""
)
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def completion(shell: str) -> None:
    """Print the script that lets a shell complete these commands."""
    from click.shell_completion import shell_complete

    shell_complete(cli, {}, "balance", "_BALANCE_COMPLETE", f"{shell}_source")


def _flush() -> None:
    if sys.stdout:
        sys.stdout.flush()


def _run() -> object:
    """Gives the exit code."""
    try:
        # On Windows, click would read the brackets in a name such as "cards [2].csv" as a pattern.
        return cli(prog_name="balance", windows_expand_args=False)
    except SystemExit as ending:
        return ending.code
    except OSError as error:  # Help is printed before any command is invoked.
        click.echo(_unexpected(error), err=True)
        return 1


def main() -> None:
    accept_any_text()
    code = _run()
    try:
        _flush()
    except OSError:  # Already told. Python would try again as it exits, and complain.
        os._exit(1)
    if code == _INTERRUPTED:
        # Progress is saved by now. An orderly exit would wait for any compiling to end.
        os._exit(_INTERRUPTED)
    gc.freeze()  # Spares the exit a slow search of the compiler's objects for garbage.
    raise SystemExit(code)
