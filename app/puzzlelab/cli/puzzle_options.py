"""What the Countdown commands share."""

import click

puzzle_argument = click.argument("words", nargs=-1, metavar="TILE... TARGET")
use_all_option = click.option("--use-all", is_flag=True, help="Every tile must be used.")
fractions_option = click.option("--fractions", is_flag=True, help="A step may give a fraction.")
