"""An edition's .zip file: one workbook, the pictures that it names, and any further parts.

It may be a stranger's. Nothing is unpacked to disk, and only the last part of a file's name is used.
"""

import io
import re
import stat
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from workshop.box.faults import Fault
from workshop.box.workbook import CardRow
from workshop.packs import images
from workshop.packs.formats import ZIP
from workshop.packs.grids import MAX_BYTES, MAX_MEGABYTES
from workshop.packs.rows import shown
from workshop.rules.refusal import Refused

MOST_MEGABYTES = 40  # packed and unpacked
MOST_BYTES = MOST_MEGABYTES * 2**20
MOST_FILES = 300  # with folders, and what macOS adds for each file
WORKBOOKS = (".xlsx", ".ods", ".xls", ".csv")
OF_PARTS = (".json", ".webp", ".txt")

_ENTRY = b"PK\x01\x02"
_OF_A_WORKBOOK = (
    b"[Content_Types].xml",
    b"content.xml",
    b"xl/workbook.",
    b"Index/Document.iwa",
    b"Index.zip",
)
_LITTER = re.compile(r"^\.|^~\$|^thumbs\.db$|^desktop\.ini$")  # what systems and Excel leave in a folder
_HAS_A_PASSWORD, _NAME_IS_UTF8 = 0x1, 0x800


def write_archive(game: str, workbook: bytes, pictures: images.Images, parts: Mapping[str, bytes]) -> bytes:
    members = {f"{game}-cards.xlsx": workbook, **pictures, **parts}
    with ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return file.getvalue()


def is_archive(data: bytes, file_name: str) -> bool:
    """Whether a file is an edition's .zip, and not a workbook, which is a zip file too."""
    if not data.startswith(ZIP):
        return False
    if data.count(_ENTRY) <= 10 * MOST_FILES:
        with suppress(Exception):  # a damaged one is refused by whichever reader its name suggests
            names = ZipFile(io.BytesIO(data)).namelist()
            return not any(name.encode().startswith(_OF_A_WORKBOOK) for name in names)
    return file_name.lower().endswith(".zip")


@dataclass
class Archive:
    """An edition's unpacked files.

    `known` names the images that she has already, which need not be drawn again.
    """

    files: dict[str, bytes]  # by name, in lower case
    known: Collection[str] = ()
    _drawn: dict[str, bytes | Refused] = field(default_factory=dict)

    @property
    def workbook(self) -> bytes:
        found = [data for name, data in self.files.items() if name.endswith(WORKBOOKS)]
        if len(found) != 1:
            raise Refused("pack.zip.workbooks", n=len(found))
        return found[0]

    @property
    def parts(self) -> dict[str, bytes]:
        """Returns the files that the cards have not taken, and that a feature might read."""
        return {
            name: self.files[name]
            for name in self.files
            if name.endswith(OF_PARTS) and name not in self._drawn
        }

    def image(self, row: CardRow) -> bytes | None:
        """Returns the picture that a row names, drawn afresh, or else adds a fault to its cell."""
        if not images.is_file_name(cell := row.cells.get("picture", "")):
            return None
        name = _last_part(cell)
        drawn = self._drawn[name] = self._drawn.get(name) or self._draw(name)
        if isinstance(drawn, Refused):
            row.give_up("picture", drawn.reason, **drawn.details)
            return None
        return drawn

    def _draw(self, name: str) -> bytes | Refused:
        if (data := self.files.get(name)) is None:
            return Refused("pack.zip.no_picture")
        if len(self._drawn) >= images.MOST_IMAGES:
            return Refused("pack.image.too_many", most=images.MOST_IMAGES)
        try:
            return data if images.file_name(data) in self.known else images.prepare(data)
        except Refused as refused:
            return refused

    def notes(self) -> Iterator[Fault]:
        unused = (name for name in self.files if name not in self._drawn)
        if names := [shown(name) for name in unused if not name.endswith(WORKBOOKS + OF_PARTS)]:
            yield Fault("pack.zip.unused", {"names": names})


def open_archive(data: bytes, known: Collection[str] = ()) -> Archive:
    if len(data) > MOST_BYTES:
        raise Refused("pack.zip.too_large", megabytes=MOST_MEGABYTES)
    if data.count(_ENTRY) > 10 * MOST_FILES:  # before any list of them is built. A workbook has its own.
        raise Refused("pack.zip.too_many", most=MOST_FILES)
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            members = _members(archive.infolist())
            return Archive({name: _unpacked(archive, member) for name, member in members.items()}, known)
    except Refused:
        raise
    except Exception as error:  # zipfile and zlib raise many kinds
        raise Refused("pack.damaged", cause=shown(str(error)) or type(error).__name__) from error


def _members(members: list[ZipInfo]) -> dict[str, ZipInfo]:
    """Checks the zip's list of files before any is unpacked, and returns them by name."""
    if len(members) > MOST_FILES:
        raise Refused("pack.zip.too_many", most=MOST_FILES)
    if sum(member.file_size for member in members) > MOST_BYTES:
        raise Refused("pack.zip.too_large", megabytes=MOST_MEGABYTES)
    found: dict[str, ZipInfo] = {}
    for member in members:
        path = _path(member)
        if re.search(r"^/|^\w:|(^|/)\.\.(/|$)", path) or stat.S_ISLNK(member.external_attr >> 16):
            raise Refused("pack.zip.path", name=shown(path))
        if not (name := _last_part(path)) or _LITTER.search(name):
            continue
        if member.flag_bits & _HAS_A_PASSWORD:
            raise Refused("pack.zip.password")
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # the others unpack without a limit
            raise Refused("pack.zip.method", name=shown(name))
        if name.endswith(WORKBOOKS) and member.file_size > MAX_BYTES:
            raise Refused("pack.too_large", megabytes=MAX_MEGABYTES)
        if found.setdefault(name, member) is not member:
            raise Refused("pack.zip.twice", name=shown(name))
    return found


def _unpacked(archive: ZipFile, member: ZipInfo) -> bytes:
    """Unpacks one file, and never more than its stated size, whatever it really holds."""
    with archive.open(member) as file:
        data = file.read(member.file_size + 1)
    if len(data) != member.file_size:
        raise BadZipFile(member.filename)
    return data


def _path(member: ZipInfo) -> str:
    """Decodes a file's path.

    Windows in Taiwan writes names in Big5, and macOS in UTF-8, and neither says so.
    """
    path = member.orig_filename
    if not member.flag_bits & _NAME_IS_UTF8:
        for encoding in ("utf-8", "cp950"):
            with suppress(UnicodeError):
                return path.encode("cp437").decode(encoding).replace("\\", "/")
    return path.replace("\\", "/")


def _last_part(path: str) -> str:
    return unicodedata.normalize("NFC", re.split(r"[/\\]", path)[-1]).lower()
