"""Reading XML piece by piece, so that memory does not grow with the file."""

from collections.abc import Iterator
from typing import IO
from xml.etree.ElementTree import Element, iterparse

from defusedxml.ElementTree import iterparse as guarded_iterparse

MOST_AT_ONCE = 100_000  # elements: a row of Excel's 16,384 cells has about half as many


def elements(file: IO[bytes], *whole: str) -> Iterator[tuple[str, Element]]:
    """Gives each element as it ends, with its name but for the namespace, and then lets it go.

    Only those named in `whole` come with their children, which are not given by themselves.
    """
    # Entities are declared before the root, so the guarded parser, which is slow, need read no further.
    next(guarded_iterparse(file, ("start",), forbid_dtd=True))
    file.seek(0)
    parents: list[Element] = []
    keeping, kept = None, 0
    for event, element in iterparse(file, ("start", "end")):
        if keeping is not None and element is not keeping:
            kept += 1
        elif event == "start":
            parents.append(element)
            if name(element) in whole:
                keeping = element
        else:
            keeping, kept = None, 0
            parents.pop()
            yield name(element), element
            if parents:
                del parents[-1][:]
        if kept > 2 * MOST_AT_ONCE or len(parents) > MOST_AT_ONCE:
            raise ValueError(f"a row or a cell has over {MOST_AT_ONCE:,} parts")


def name(element: Element) -> str:
    return element.tag.rpartition("}")[2]
