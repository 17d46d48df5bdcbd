"""`coburst db`: the local Neo4j."""

import os
from dataclasses import asdict

import typer

from coburst.cli.app import app, say, show
from coburst.cli.options import AsJson, print_json

db = typer.Typer(no_args_is_help=True, rich_markup_mode=None)
app.add_typer(db, name="db", help="Start, stop or find the local Neo4j.\n\nExample: coburst db status")

NOT_RUNNING = 3  # As `systemctl status` has it; 1 is an error and 2 a wrong option.


@db.callback()
def mention_own_server() -> None:
    if os.environ.get("NEO4J_URI", "").strip():
        say("NEO4J_URI is set, so other commands use that server. `coburst db` is about the local one.")


@db.command()
def start() -> None:
    """Start the local Neo4j, fetching it the first time.

    Example: COBURST_HEAP=8g coburst db start
    """
    from coburst import server

    if running := server.status():
        say(f"Neo4j is already running at {running.uri}; new settings apply after `coburst db stop`.")
    else:
        server.start()


@db.command()
def stop() -> None:
    """Stop the local Neo4j, keeping its data.

    Example: coburst db stop
    """
    from coburst import server

    say("Stopped the local Neo4j." if server.stop() else "The local Neo4j is not running.")


@db.command()
def status(as_json: AsJson = False) -> None:
    """Show the local Neo4j's address and how to sign in; exit with 3 if it is not running.

    Example: coburst db status --json
    """
    from coburst import server

    running = server.status()
    if as_json:
        details = asdict(running) if running else {}
        print_json({"running": bool(running), **details})
    elif running:
        show(
            f"Neo4j {running.version} is running (pid {running.pid}).\n"
            f"Address:   {running.uri}\n"
            f"Browser:   {running.browser}\n"
            f"Username:  {running.username}\n"
            f"Password:  in {running.password_file}\n"
            f"Data:      {running.folder}"
        )
    else:
        show("The local Neo4j is not running; `coburst db start` starts it.")
    if not running:
        raise typer.Exit(NOT_RUNNING)
