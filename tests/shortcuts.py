"""How Workshop differs under test, in the tests' own process and in the servers that they start."""

from functools import cache, partial
from pathlib import Path
from zlib import crc32

from jinja2 import FileSystemBytecodeCache
from werkzeug.routing import Rule

from workshop import templating
from workshop.lesson.playing import dealing
from workshop.web import server_resources, workers

_compile_builder = Rule._compile_builder


def _compile_when_used(rule, append_unknown):
    compiled = cache(partial(_compile_builder, rule, append_unknown))
    return lambda *arguments, **values: compiled()(*arguments, **values)


def take():
    # The first to join starts: a test cannot learn the draw before it has chosen its players' parts.
    dealing.draw_lot = lambda among: 0
    # Hundreds of servers would each spend a second compiling the same templates.
    settings = crc32(Path(templating.__file__).read_bytes())
    templating._COMPILED = FileSystemBytecodeCache(pattern=f"workshop-{settings}-%s")
    # Flask's `url_for` is never called, yet preparing it for every route is most of an application's start.
    Rule._compile_builder = _compile_when_used
    # A print job gives way to its own lesson, but must not starve behind the tests that run beside it.
    server_resources.CAN_WAIT = workers.FOR_STUDENTS
