"""Options that several commands share."""

from pathlib import Path

import click
from platformdirs import user_data_path

data_folder = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default=lambda: user_data_path("workshop", appauthor=False),
    help="The folder that holds lessons and crews. By default, one in the user's data folder.",
)
