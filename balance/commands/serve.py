"""`balance serve`: open the workbench."""

import webbrowser
from contextlib import closing, suppress
from pathlib import Path

from balance.commands.playing import MAX_THREADS, PathLike, check_whole
from balance.terminal import warn


def serve(
    study: PathLike | None = None,
    *,
    port: int | None = None,
    threads: int | None = None,
    open: bool = True,
) -> None:
    """Serve the workbench on 127.0.0.1, print its link, and return at Ctrl-C.

    Args:
        study: A study, a card sheet, or a folder in which to start. By default, this folder.
        port: By default, any that is free.
        threads: By default, one for each core. It never changes a result.
        open: Whether to open the link in a browser.

    Raises:
        InputError: For a study or a sheet that cannot be read.
        BalanceError: If the port is taken, or another workbench has the study open.
    """
    check_whole("--port", port, 0, 65_535)
    check_whole("--threads", threads, 1, MAX_THREADS)

    from balance.play.background import in_background
    from balance.play.notices import tell
    from balance.workbench.bench import Workbench
    from balance.workbench.server import Server

    def browse(url: str) -> None:
        if not webbrowser.open(url):
            warn("No browser could be started. Open the link yourself.")

    def announce(url: str) -> None:
        print(url, flush=True)
        tell("The workbench is at that link. Ctrl-C stops it; your edits are kept.")
        if open:
            in_background(lambda: browse(url))

    with closing(Workbench(Path(study or "."), threads)) as bench, suppress(KeyboardInterrupt):
        Server(bench, port or 0).serve_until_stopped(announce)
