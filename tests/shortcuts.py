"""How Workshop differs under test, in the tests' own process and in the servers that they start."""

from functools import partial

from jinja2 import Environment, FileSystemBytecodeCache

from workshop import templating
from workshop.lesson.playing import dealing


def take():
    # The first to join starts: a test cannot learn the draw before it has chosen its players' parts.
    dealing.draw_lot = lambda among: 0
    # Hundreds of servers would each spend a second compiling the same templates.
    templating.Environment = partial(Environment, bytecode_cache=FileSystemBytecodeCache())
