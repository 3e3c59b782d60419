"""How Workshop differs under test, in the tests' own process and in the servers that they start."""

import secrets
import sqlite3
from contextlib import closing
from functools import cache, partial
from pathlib import Path
from random import Random
from types import SimpleNamespace
from zlib import crc32

from jinja2 import FileSystemBytecodeCache
from msgspec.structs import replace
from sqlite_utils import Database
from werkzeug.routing import Rule

from workshop import templating
from workshop.lesson import lessons
from workshop.lesson.playing import dealing
from workshop.storage.migrations import migrations
from workshop.web import server_resources, workers
from workshop.web.drawing_ahead import DrawingAhead

_compile_builder, _migrate, _draw_ahead = Rule._compile_builder, migrations.apply, DrawingAhead.start


def _compile_when_used(rule, append_unknown):
    compiled = cache(partial(_compile_builder, rule, append_unknown))
    return lambda *arguments, **values: compiled()(*arguments, **values)


@cache
def new_database():
    _migrate(db := Database(memory=True, execute_plugins=False))
    return db.conn.serialize()


def _migrate_or_copy(db, **options):
    if options or migrations.applied(db):
        return _migrate(db, **options)
    with closing(sqlite3.connect(":memory:")) as new:
        new.deserialize(new_database())
        return new.backup(db.conn)


def _draw_tokens_ahead(ahead, kit):
    _draw_ahead(ahead, kit._replace(options=replace(kit.options, parts=("tokens",))))


def take():
    # The first to join starts: a test cannot learn the draw before it has chosen its players' parts.
    dealing.draw_lot = lambda among: 0
    # A test that passes on most deals would fail now and then. Each server deals the same ones.
    lots = Random(0)
    seeded = SimpleNamespace(token_hex=lambda size: lots.randbytes(size).hex(), randbelow=secrets.randbelow)
    dealing.secrets = lessons.secrets = seeded
    # Hundreds of servers would each spend a second compiling the same templates.
    settings = crc32(Path(templating.__file__).read_bytes())
    templating._COMPILED = FileSystemBytecodeCache(pattern=f"workshop-{settings}-%s")
    # Flask's `url_for` is never called, yet preparing it for every route is most of an application's start.
    Rule._compile_builder = _compile_when_used
    # A thousand new databases would each go through every migration. One that has begun them still does.
    migrations.apply = _migrate_or_copy
    # Each visit to the print page would start on a whole kit, which no test waits for.
    DrawingAhead.start = _draw_tokens_ahead
    # A print job gives way to its own lesson, but must not starve behind the tests that run beside it.
    server_resources.CAN_WAIT = workers.FOR_STUDENTS
