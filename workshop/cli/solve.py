"""`workshop solve`: decide a crew's records with open hands."""

import json
import math
from pathlib import Path

import click
import msgspec

from workshop.box.bots import Solution
from workshop.catalog import BOXES
from workshop.language import LANGUAGES, WORDS, Language, Words, system_language
from workshop.packs.records import Record, read_record
from workshop.rules.refusal import Refused


@click.command("solve")
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each file.")
@click.option("--seconds", default=10.0, show_default=True, help="How long to think about each file.")
@click.option(
    "--lang", type=click.Choice(LANGUAGES), default=system_language, help="The language to answer in."
)
def command(files: tuple[Path, ...], as_json: bool, seconds: float, lang: Language) -> None:
    """Decide whether an Expedition crew can still win with all hands open.

    Every task in a record must have an owner. Exits with 1 if a file cannot be solved as it is.
    """
    if not 0 <= seconds < math.inf:
        raise click.BadParameter("must be a finite number, 0 or more.", param_hint="--seconds")
    solved = [_answer(file, seconds, as_json, WORDS[lang]) for file in files]
    if not all(solved):
        raise SystemExit(1)


def _answer(file: Path, seconds: float, as_json: bool, words: Words) -> bool:
    try:
        record = read_record(BOXES, file)
        if record.box.solver is None:
            raise Refused("solve.other_game", game=words(f"{record.box.name}.name"))
        state = _position(record, words)
        solution = record.box.solver().solve(state, seconds)
    except Refused as refused:
        reason = words.refusal(refused)
        click.echo(words("record.told.broken", file=str(file), reason=reason), err=True)
        if as_json:
            click.echo(json.dumps({"verdict": "unknown", "line": [], "error": reason}))
        return False
    if as_json:
        click.echo(json.dumps(msgspec.to_builtins(solution)))
    else:
        verdict = "won" if solution.verdict == "winnable" and not solution.line else solution.verdict
        click.echo(words(f"solve.{verdict}", file=str(file), n=f"{seconds:g}"))
        _tell_line(record, state, solution, words)
    return True


def _position(record: Record, words: Words) -> object:
    played = record.replay()
    if played.refused is not None:
        reason = record.box.wording(record.pack, words).refusal(played.refused, record.names(words))
        raise Refused("solve.illegal", n=len(played.moves) + 1, reason=reason)
    return played.state


def _tell_line(record: Record, state: object, solution: Solution, words: Words) -> None:
    wording, names = record.box.wording(record.pack, words), record.names(words)
    for move in solution.line:
        outcome = record.game.play(state, move)
        state = outcome.state
        for fact in outcome.happened:
            click.echo("  " + wording.fact(fact, names))
