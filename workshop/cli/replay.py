"""`workshop replay`: play records back."""

import json
from pathlib import Path

import click
import msgspec

from workshop.catalog import BOXES
from workshop.language import LANGUAGES, WORDS, Language, Words, system_language
from workshop.packs.records import Record, read_record
from workshop.rules.record import Replay
from workshop.rules.refusal import Refused


@click.command("replay")
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each file.")
@click.option(
    "--lang", type=click.Choice(LANGUAGES), default=system_language, help="The language to tell it in."
)
def command(files: tuple[Path, ...], as_json: bool, lang: Language) -> None:
    """Play game records back, and tell what happened.

    Exits with 1 if a record is broken or one of its moves is refused.
    """
    show = _report if as_json else _tell
    accepted = [show(file, WORDS[lang]) for file in files]
    if not all(accepted):
        raise SystemExit(1)


def _report(file: Path, words: Words) -> bool:
    line: dict[str, object]
    try:
        record = read_record(BOXES, file)
        played = record.replay()
    except Refused as refused:
        line = {"applied": 0, "refused": words.refusal(refused), "state": None, "options": []}
    else:
        line = {
            "applied": len(played.moves),
            "refused": _refusal(record, played, words),
            "state": record.game.position(played.state),
            "options": record.game.legal_moves(played.state),
        }
    click.echo(json.dumps(msgspec.to_builtins(line)))
    return line["refused"] is None


def _tell(file: Path, words: Words) -> bool:
    try:
        record = read_record(BOXES, file)
        played = record.replay()
    except Refused as refused:
        click.echo(words("record.told.broken", file=str(file), reason=words.refusal(refused)), err=True)
        return False
    names, wording = record.names(words), record.box.wording(record.pack, words)
    click.echo(
        words("record.told.title", file=str(file), game=words(f"{record.box.name}.name"), n=len(names))
    )
    for fact in played.happened:
        click.echo(("" if fact.headline else "  ") + wording.fact(fact, names))
    result = record.game.result(played.state)
    if not result.over:
        click.echo(words("record.told.unfinished", n=len(played.moves)))
    if not record.game.levels:  # a campaign's crew has no scores of its own
        scores = [
            words("record.told.score", name=name, n=n) for name, n in zip(names, result.scores, strict=True)
        ]
        click.echo(words("record.told.scores", scores=scores))
    if reason := _refusal(record, played, words):
        click.echo(
            words("record.told.refused", file=str(file), n=len(played.moves) + 1, reason=reason), err=True
        )
    return reason is None


def _refusal(record: Record, played: Replay, words: Words) -> str | None:
    if played.refused is None:
        return None
    return record.box.wording(record.pack, words).refusal(played.refused, record.names(words))
