"""A command's parser. Left to itself, argparse blames a stray word on `graphdx` as a whole."""

from argparse import ArgumentParser
from typing import Any


class CommandParser(ArgumentParser):
    def add_tables(self, text: str) -> None:
        """With or without --table, so that a line which `inspect` takes also suits `run`."""
        self.add_argument("bare", metavar="TABLE", nargs="*", default=[], help=text)
        self.add_argument("--table", metavar="FILE", nargs="+", action="extend", help="the same")

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> tuple[Any, list[str]]:
        options, stray = super().parse_known_args(args, namespace)
        if bare := vars(options).pop("bare", None):
            if options.table:
                stray += bare
            options.table = bare
        if unknown := [word for word in stray if word.startswith("-")]:
            self.error(f"this command has no option {unknown[0]}.")
        if stray:
            self.error(f"{stray[0]!r} is a word too many. Put quotes around a name with spaces.")
        return options, []
