"""What a worker does for the console: a job whose progress can be watched, and pictures of its pages."""

import gc
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar
from zipfile import ZipFile

from workshop.print.drawing import Progress
from workshop.print.job import Printed

PICTURE_WIDTH = 900

T = TypeVar("T")


def work(job: Callable[[Progress], T], progress_file: Path) -> T:
    """Runs a job, adding a byte to `progress_file` for each percent, so it is never read half written."""
    with progress_file.open("wb", buffering=0) as file:

        def progress(done: float) -> None:
            file.write(b"." * (round(100 * done) - file.tell()))

        return job(progress)


class _Unwanted(Exception):
    pass


def work_while_wanted(job: Callable[[Progress], None], progress_file: Path, wanted: Path) -> None:
    """Runs a job as `work` does, until the file `wanted` is gone. Killing it would leave temporary files."""

    def watched(report: Progress) -> None:
        def progress(done: float) -> None:
            if not wanted.exists():
                raise _Unwanted
            report(done)

        progress(0)
        job(progress)

    with suppress(_Unwanted):
        work(watched, progress_file)
    gc.collect()  # only now can WeasyPrint let go of its copies of the fonts


def percent_done(progress_file: Path) -> int:
    with suppress(OSError):
        return progress_file.stat().st_size
    return 0


def picture(printed: Printed, index: int) -> bytes:
    """Returns a PNG of one page of a PDF, or of one of the PNG sheets."""
    # The server imports this module, and must not load PDFium.
    from PIL import Image

    from workshop.print.preview import page_png, png

    if printed.format == "pdf":
        return page_png(printed.path, index, PICTURE_WIDTH)
    with ZipFile(printed.path) as archive:
        name = [name for name in archive.namelist() if name.endswith(".png")][index]
        with archive.open(name) as file, Image.open(file) as image:
            image.thumbnail((PICTURE_WIDTH, PICTURE_WIDTH))
            return png(image)
