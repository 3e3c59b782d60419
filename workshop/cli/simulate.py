"""`workshop simulate`: bots play many games, to show how a pack or a mission goes."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click
from msgspec.structs import replace

from workshop.bots.bot import bots_of
from workshop.bots.self_play import LONGEST
from workshop.bots.simulation import Simulation
from workshop.box.bots import Bars
from workshop.catalog import BOXES
from workshop.cli.pack import own_cards
from workshop.language import LANGUAGES, WORDS, Language, system_language
from workshop.rules.refusal import Refused
from workshop.templating import environment

MOST_GAMES = 100_000
_PATH = click.Path(path_type=Path)
_OPTIONS = {option.name: option for box in BOXES.values() for option in box.command_options}


def _games_options(command: Callable[..., None]) -> Callable[..., None]:
    for name, option in _OPTIONS.items():
        command = click.option(f"--{name}", type=click.Choice(option.choices), help=option.help)(command)
    return command


@click.command("simulate")
@click.argument("game", type=click.Choice([game for game, box in BOXES.items() if box.bots]))
@click.option("--mission", type=int, help="The Expedition's mission.  [default: 1]")
@_games_options
@click.option("--seats", type=int, default=4, show_default=True, help="Players at the table.")
@click.option("--games", type=int, default=100, show_default=True, help="How many games to play.")
@click.option("--seed", default="simulate", help="Any text. The same seed gives the same games.")
@click.option("--pack", "pack_file", type=_PATH, metavar="FILE", help="Your own cards: XLSX, CSV or ZIP.")
@click.option("--records", type=_PATH, metavar="DIR", help="Write each game's record into this folder.")
@click.option("--chart", type=_PATH, metavar="FILE.svg", help="Draw the results as a chart.")
@click.option(
    "--lang", type=click.Choice(LANGUAGES), default=system_language, help="The language to write in."
)
def command(
    game: str,
    mission: int | None,
    seats: int,
    games: int,
    seed: str,
    pack_file: Path | None,
    records: Path | None,
    chart: Path | None,
    lang: Language,
    **options: str | None,
) -> None:
    """Have bots play many games, and sum them up."""
    words = WORDS[lang]
    if not 1 <= games <= MOST_GAMES:
        raise Refused("simulate.games", n=games, most=MOST_GAMES)
    seed = seed.encode(errors="replace").decode()  # a terminal in another encoding passes half characters
    simulation = _simulation(game, pack_file, seats, mission, seed)
    chosen: dict[str, object] = {name: value for name, value in options.items() if value}
    for option in (_OPTIONS[name] for name in chosen):
        if option not in simulation.box.command_options:
            raise Refused(option.refusal)
    simulation = replace(simulation, options=chosen)
    simulation.check(games)
    if chart and chart.suffix.lower() != ".svg":
        raise Refused("simulate.chart_suffix", file=str(chart))
    for folder in filter(None, (records, chart and chart.parent)):
        with _writing(folder):
            folder.mkdir(parents=True, exist_ok=True)

    digests, cut_short = [], 0
    label = words("simulate.playing")
    with click.progressbar(simulation.run(games), games, label, show_pos=True, file=sys.stderr) as progress:
        for number, played in enumerate(progress, 1):
            digests.append(played.digest)
            cut_short += played.cut_short
            if records:
                with _writing(records):
                    (records / f"{game}-{number:0{len(str(games))}}.json").write_bytes(played.record)

    words = words.renamed(simulation.box.renaming(simulation.pack))
    report = bots_of(simulation.box).study.report(simulation.pack, digests, words)
    title = words("simulate.title", game=words(f"{game}.name"), n=games, seats=seats)
    click.echo("\n".join([title, *report.lines]))
    if cut_short:
        click.echo(words("simulate.cut_short", n=cut_short, rounds=LONGEST))
    if chart:
        _draw(chart, title, report.charts, lang)


def _simulation(game: str, pack_file: Path | None, seats: int, mission: int | None, seed: str) -> Simulation:
    own = pack_file and own_cards(pack_file, system_language(), game, to_print=False)
    pack = own.pack if own else BOXES[game].standard_pack()
    if mission is not None and not BOXES[game].rules_for(pack).levels:
        raise Refused("simulate.no_missions")
    return Simulation(
        BOXES[game], pack, pack_file is not None, seats, 1 if mission is None else mission, seed
    )


def _draw(file: Path, title: str, charts: Sequence[Bars], language: Language) -> None:
    svg = environment(language, icons="").get_template("simulation.svg").render(title=title, charts=charts)
    with _writing(file):
        file.write_text(svg, encoding="utf-8")


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refused("file.unwritable", file=str(path), cause=error.strerror) from error
