"""`workshop pack`: a teacher's own cards."""

from pathlib import Path
from typing import Any, cast

import click
import msgspec

from workshop.box.faults import Fault
from workshop.catalog import BOXES
from workshop.language import LANGUAGES, WORDS, Language, Words, system_language
from workshop.packs.files import Reading, open_file, summary, write_edition, write_workbook
from workshop.rules.refusal import Refused

language_option = click.option(
    "--lang",
    "language",
    type=click.Choice(LANGUAGES),
    default=system_language,
    help="The language to write in.  [default: the system's]",
)


@click.group("pack")
def command() -> None:
    """Make and check your own cards, in a spreadsheet."""


@command.command()
@click.argument("game", type=click.Choice(list(BOXES)))
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    help="FILE.xlsx for a workbook, or FILE.zip for an edition with its pictures.  [default: GAME.xlsx]",
)
@click.option(
    "--pack",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Your own cards, or `school`, the example.",
)
@click.option("--force", is_flag=True, help="Replace the file if it exists.")
@language_option
def export(game: str, output: Path | None, pack: Path | None, force: bool, language: Language) -> None:
    """Write a game's cards as a workbook to edit, or as an edition to share."""
    output = output or Path(f"{game}.xlsx")
    if (suffix := output.suffix.lower()) not in (".xlsx", ".zip"):
        raise Refused("pack.export.suffix", file=output)
    box = BOXES[game]
    own = own_cards(pack, language, game) if pack else Reading(game, box.standard_pack())
    if suffix == ".zip":
        data = write_edition(box, own.pack, language, own.parts)
    else:
        data = write_workbook(box, own.pack, language)
    try:
        with output.open("wb" if force else "xb") as file:
            file.write(data)
    except FileExistsError as error:
        raise Refused("pack.export.exists", file=output) from error
    except OSError as error:
        raise Refused("file.unwritable", file=output, cause=error.strerror) from error
    click.echo(
        WORDS[language]("pack.export.edition" if suffix == ".zip" else "pack.export.written", file=output)
    )


@command.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print every card, or every fault, as JSON.")
@language_option
def check(file: Path, as_json: bool, language: Language) -> None:
    """Say what a workbook, CSV file or edition holds, or list its faults and exit 1."""
    words = WORDS[language]
    try:
        reading = own_cards(file, language)
    except Refused as refused:
        click.echo(faults_json(refused, words) if as_json else words.refusal(refused))
        raise SystemExit(1) from refused
    game, pack = reading.game, reading.pack
    click.echo(_pack_json(game, pack) if as_json else _pack_text(game, pack, words))


def own_cards(file: Path, language: Language, game: str | None = None, *, to_print: bool = True) -> Reading:
    """Reads a file of cards. Its notes go to standard error, so that the same cards give the same output."""
    from workshop.print.proof import proof  # slow to import

    reading, words = open_file(BOXES, file, game, proof if to_print else None), WORDS[language]
    unread = [Fault("pack.zip.console_only", {"n": len(reading.parts)})]
    if notes := [*reading.notes, *(unread if reading.parts else ())]:
        lines = (f"- {note.line(words)}" for note in notes)
        click.echo("\n".join([words("pack.note.title", file=file.name), *lines]), err=True)
    return reading


def _pack_text(game: str, pack: object, words: Words) -> str:
    lines = [words("pack.holds.title", game=words(f"{game}.name"))]
    layouts = [layout for layout in BOXES[game].workbook().layouts if layout.rows is None]
    held = summary(BOXES[game], pack, words)
    for layout, line in zip(layouts, held, strict=False):
        lines.append(f"- {line}")
        usual = getattr(BOXES[game].standard_pack(), layout.part)
        lines += sorted(
            f"    {words.of(card.name)}" for card in getattr(pack, layout.part) if card not in usual
        )
    return "\n".join([*lines, *(f"- {line}" for line in held[len(layouts) :])])


def _pack_json(game: str, pack: object) -> str:
    # The order of rows means nothing to a game, so it must not show here.
    parts = {
        part: sorted(cards, key=lambda card: card.get("id", ""))
        for part, cards in msgspec.to_builtins(pack).items()
    }
    return _json({"ok": True, "game": game, "counts": BOXES[game].workbook().counts(pack), "pack": parts})


def faults_json(refused: Refused, words: Words) -> str:
    faults = cast("list[Fault]", refused.details.get("faults", [Fault(refused.reason, refused.details)]))
    return _json({"ok": False, "faults": [fault_fields(fault, words) for fault in faults]})


def fault_fields(fault: Fault, words: Words) -> dict[str, Any]:
    cell = fault.cell
    return {
        "sheet": cell and words.join([cell.sheet]),
        "row": cell and cell.row,
        "column": cell and cell.column,
        "value": cell and cell.value,
        "problem": fault.problem(words),
    }


def _json(fields: object) -> str:
    return msgspec.json.encode(fields).decode()
