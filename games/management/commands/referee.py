import codecs
import io
import json
import re
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.engine.errors import Refused
from games.engine.reading import LARGEST_INPUT, TOO_LARGE, Json, read_json
from games.management.record_lines import SpreadValue
from games.referee import judge

BYTE_ORDER_MARK = "\ufeff"
UNREADABLE = "\ufffd"

_ARRAY_OF_RECORDS = re.compile(r"\[\s*(\{|$)")
_ARRAY = (
    "That is a JSON array, but records go one to a line, so all of it is skipped. "
    "To convert the file: jq -c '.[]' FILE"
)
_UNFINISHED = (
    "This line alone is not JSON. Records go one to a line, so the rest of this one is skipped. "
    "To convert an indented file: jq -c . FILE"
)


class Command(BaseCommand):
    help = "Judge records of games played elsewhere, one JSON object a line."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", default="-", help="by default, standard input")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        any_refused = False
        spread = SpreadValue()
        for number, line in enumerate(_lines(file), 1):
            if line and not spread.continues_at(line):
                verdict = _verdict(line, number, is_unfinished=spread.starts_at(line))
                any_refused |= "error" in verdict
                self.stdout.write(json.dumps(verdict, separators=(",", ":")))
                self.stdout.flush()  # A program may be waiting for it before it writes the next.
        if any_refused:
            sys.exit(1)


def _verdict(line: str, number: int, *, is_unfinished: bool) -> Json:
    try:
        if _ARRAY_OF_RECORDS.match(line):
            raise Refused(_ARRAY, code="array_of_records")
        if len(line.encode()) > LARGEST_INPUT:
            raise Refused(TOO_LARGE, code="too_large")
        if UNREADABLE in line:
            raise Refused("The line isn't UTF-8 text. Save the file as UTF-8.")
        if is_unfinished:
            raise Refused(_UNFINISHED, code="record_on_several_lines")
        return judge(read_json(line))
    except Refused as refusal:
        return {"error": str(refusal), "line": number}


def _lines(file: str) -> Iterator[str]:
    try:
        source = sys.stdin.fileno() if file == "-" else Path(file)
        with open(source, "rb", closefd=file != "-") as stream:
            # Windows PowerShell writes UTF-16 when output is redirected to a file.
            is_utf16 = stream.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
            text = io.TextIOWrapper(stream, "utf-16" if is_utf16 else "utf-8", "replace")
            while line := text.readline(LARGEST_INPUT + 2):
                if len(line.removesuffix("\n")) <= LARGEST_INPUT:
                    yield line.removeprefix(BYTE_ORDER_MARK).strip()
                    continue
                yield line  # This much is enough for it to be refused. The rest is skipped unread.
                while line and not line.endswith("\n"):
                    line = text.readline(LARGEST_INPUT)
    except OSError as error:
        raise CommandError(f"Can't read {file}: {error.strerror}.", returncode=2) from None
