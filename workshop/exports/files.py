"""All of a lesson's exports together, in a folder or a zip file."""

import io
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from workshop.exports.rows import results_csv
from workshop.exports.snapshot import Snapshot
from workshop.language import WORDS, Language
from workshop.print.handouts.report import print_report
from workshop.print.job import Printed
from workshop.print.options import Options
from workshop.rules.refusal import Refused


def results_xlsx(snapshot: Snapshot, language: Language) -> bytes:
    from workshop.exports.workbook import write

    return write(snapshot, WORDS[language].renamed(snapshot.results.renaming))


def report(snapshot: Snapshot, options: Options, scratch: Path) -> tuple[str, bytes]:
    """Makes the report, and returns its file name and bytes. It is report.html where no PDF can be made."""
    with TemporaryDirectory(dir=scratch) as folder:
        printed = print_report(
            snapshot.boxes, snapshot.results, options, Path(folder, "report.pdf"), lambda done: None
        )
        return printed.path.name, printed.path.read_bytes()


def everything(snapshot: Snapshot, options: Options, scratch: Path) -> bytes:
    name, data = report(snapshot, options, scratch)
    return zipped({name: data, **_data_files(snapshot, options.languages[0])})


def records(snapshot: Snapshot) -> dict[str, bytes]:
    return {f"records/{name}": record for name, record in snapshot.records.items()}


def zipped(files: Mapping[str, bytes]) -> bytes:
    file = io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def write_folder(snapshot: Snapshot, options: Options, folder: Path) -> Printed:
    """Writes all the exports into a folder. The report comes last, so that its failure loses no figures."""
    try:
        (folder / "records").mkdir(parents=True, exist_ok=True)
        for name, data in _data_files(snapshot, options.languages[0]).items():
            (folder / name).write_bytes(data)
    except OSError as error:
        raise Refused("file.unwritable", file=error.filename or str(folder), cause=error.strerror) from error
    return print_report(snapshot.boxes, snapshot.results, options, folder / "report.pdf", lambda done: None)


def _data_files(snapshot: Snapshot, language: Language) -> dict[str, bytes]:
    return {
        "results.csv": results_csv(snapshot),
        "results.xlsx": results_xlsx(snapshot, language),
        **records(snapshot),
    }
