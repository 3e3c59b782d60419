# What PyInstaller puts into the program. build.py runs this where Workshop is installed.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

here = Path(SPECPATH)
licences = [(str(file), "licences/python") for file in Path(sys.base_prefix).glob("LICENSE*")]
analysis = Analysis(
    [str(here / "start.py")],
    # The games are found by name. Each library's metadata holds its licence.
    hiddenimports=collect_submodules("workshop"),
    datas=collect_data_files("workshop") + copy_metadata("workshop", recursive=True) + licences,
    # The zip has no Pango, without which WeasyPrint is dead weight.
    excludes=["weasyprint", "tkinter"],
)
# A folder, since a single file would unpack itself again at every start. Virus scanners distrust UPX.
program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    exclude_binaries=True,
    name="Workshop",
    icon=str(here / "Workshop.ico"),
    console=False,
    upx=False,
)
COLLECT(program, analysis.binaries, analysis.datas, name="Workshop", upx=False)
