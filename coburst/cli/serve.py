"""`coburst serve`."""

from contextlib import suppress
from typing import Annotated

import typer

from coburst.cli.app import app, say, show


@app.command()
def serve(
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help="0 takes any that is free. [default: 8770, if it is free]"),
    ] = None,
    host: Annotated[
        str, typer.Option(help="The address to listen on; 0.0.0.0 for every network.")
    ] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None, typer.Option(help="A name under which it may be reached. Repeat it for several.")
    ] = None,
) -> None:
    """Explore and review in the browser, and answer other programs over HTTP.

    Example: coburst serve --port 8770
    """
    from coburst.web import Server

    server = Server(host, port, allow_hosts=allow_host or ())
    show(
        f"Open in a browser:  {server.page_url}\n"
        f"For OpenRefine:     {server.reconcile_url}\n"
        f"The API:            {server.url}/openapi.json, with the header Authorization: Bearer TOKEN"
    )
    if not server.is_private:
        say("Other machines can reach it, and nothing is encrypted: put it behind HTTPS.")
    say("Ctrl-C stops it.")
    with suppress(KeyboardInterrupt):
        server.run()
