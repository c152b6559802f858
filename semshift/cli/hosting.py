"""The commands for whoever runs the server."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from semshift.cli.options import AsJson, StudyPath
from semshift.cli.output import print_json, say
from semshift.errors import SemshiftError

Host = Annotated[
    str,
    typer.Option(envvar="SEMSHIFT_HOST", help="Any address but this machine's own asks visitors to log in."),
]
Port = Annotated[
    int | None,
    typer.Option(
        envvar="SEMSHIFT_PORT", min=0, max=65535, help="Default: 8050, or any free one.", show_default=False
    ),
]
Browser = Annotated[bool, typer.Option(help="Open the dashboard in a browser.")]

users = typer.Typer(help="Named users. While there are any, the token lets nobody in.", no_args_is_help=True)


def demo(host: Host = "127.0.0.1", port: Port = None, browser: Browser = True) -> None:
    """Explore the State of the Union addresses, 1790 to 2026. The first run builds the study."""
    serve(host=host, port=port, browser=browser, log=False)


def serve(
    studies: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[STUDY]...", help="Studies, or a folder of them. Default: the demo.", show_default=False
        ),
    ] = None,
    host: Host = "127.0.0.1",
    port: Port = None,
    prefix: Annotated[str, typer.Option(help="The path that a proxy serves it under, as in /semshift.")] = "",
    login: Annotated[
        bool, typer.Option("--login", help="Ask for a login on this machine's own address too.")
    ] = False,
    public: Annotated[
        bool, typer.Option("--public", help="Let anyone read the corpus, with no notes or jobs.")
    ] = False,
    trusted_proxy: Annotated[
        list[str] | None, typer.Option(help="The address or network of your proxy. Implies --login.")
    ] = None,
    user_header: Annotated[
        str | None, typer.Option(help="The header in which that proxy names the user.")
    ] = None,
    notes: Annotated[
        Path | None,
        typer.Option(envvar="SEMSHIFT_NOTES", help="A folder for notebooks. Default: each study's own."),
    ] = None,
    workers: Annotated[int | None, typer.Option(min=1, max=64, help="Processes. Default: 4.")] = None,
    log: Annotated[bool, typer.Option(help="Log a line for each request.")] = True,
    browser: Browser = True,
) -> None:
    """Explore studies in the browser, alone or as a team."""
    from semshift.demo import open_demo
    from semshift.serving import server
    from semshift.serving.site import Site, is_loopback
    from semshift.store.folder import studies_in

    analyse = []
    if studies:
        paths = [study for path in studies for study in studies_in(path)]
    else:
        demo = open_demo()
        paths = [demo.study.path]
        analyse = demo.words
    site = Site(
        studies=paths,
        prefix=prefix,
        login=login or not is_loopback(host),
        public=public,
        proxies=trusted_proxy or (),
        user_header=user_header,
        notes=notes,
    )
    server.serve(site, host=host, port=port, workers=workers, browser=browser, log=log, analyse=analyse)


def verify(study: StudyPath, as_json: AsJson = False) -> None:
    """Check every file of a study against its hash."""
    from semshift.store.build import published_build
    from semshift.store.folder import StudyFolder

    folder = StudyFolder(study)
    build = published_build(folder)
    faults = build.faults(thoroughly=True)
    parts = len(build.stored_parts())
    if as_json:
        print_json({"study": str(folder.path), "parts": parts, "faults": faults})
    if faults:
        raise SemshiftError("\n".join(faults))
    if not as_json:
        say(f"{folder.path} is whole: all {parts:,} parts match their hashes.")


def trust(
    encoder: Annotated[str, typer.Argument(help="A Hugging Face name or a folder, as the study names it.")],
) -> None:
    """Allow a model that a study from elsewhere asks for."""
    from semshift.encoders import trust as models

    models.trust(encoder)
    say(f"Studies may now load {encoder}.")


@users.command()
def add(name: str) -> None:
    """Add a user, or change a password. The password is asked for, or read from a pipe."""
    from semshift.serving.accounts import set_user

    if sys.stdin.isatty():
        password = typer.prompt("Password", hide_input=True, confirmation_prompt=True)
    else:
        password = sys.stdin.readline().rstrip("\r\n")
    set_user(name, password)
    say(f"{name} can log in.")


@users.command()
def remove(name: str) -> None:
    """Remove a user, and end their sessions. Their notes stay."""
    from semshift.serving.accounts import remove_user

    remove_user(name)


@users.command("list")
def list_users(as_json: AsJson = False) -> None:
    """Print the users' names."""
    from semshift.serving import accounts

    names = list(accounts.users())
    if as_json:
        print_json(names)
    else:
        say("\n".join(names))
