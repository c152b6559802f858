"""The list of commands, and what happens round each."""

import atexit
import gc
import io
import sys

import typer

from semshift.cli import building, evaluate, hosting, questions
from semshift.errors import SemshiftError
from semshift.progress import printable

app = typer.Typer(
    help="Find which words changed meaning in a dated corpus, when, and how.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,  # its import would be a third of the start-up
    pretty_exceptions_enable=False,
)
app.command()(hosting.demo)
app.command()(building.inspect)
app.command()(building.build)
app.command()(hosting.serve)
app.command()(questions.rank)
app.command()(questions.word)
app.add_typer(evaluate.app, name="evaluate")
app.command()(hosting.verify)
app.command()(hosting.trust)
app.add_typer(hosting.users, name="user")


def main(arguments: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a narrow locale must not lose the result
    gc.set_threshold(100_000)  # by default, collecting takes a fifth of the imports' time
    atexit.register(gc.freeze)
    try:
        app(arguments, prog_name="semshift")
    except SemshiftError as error:
        print(printable(str(error)), file=sys.stderr)
        sys.exit(2)
