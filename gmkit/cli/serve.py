"""gmkit serve"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from gmkit.dashboards.launcher.start import serve


def configure(parser: ArgumentParser, words: list[str]) -> None:
    about = "a campaign file, created if it is missing; the last one if none is named"
    parser.add_argument("campaign", nargs="?", type=Path, metavar="CAMPAIGN", help=about)
    parser.add_argument("--system", metavar="S", help="the game to play")
    parser.add_argument("--port", type=int, metavar="N", help="the port to listen on; 0 takes any that is free")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument("--lan", action="store_true", help="let other devices open the players' view")


def run(arguments: Namespace) -> None:
    browser = not arguments.no_browser
    serve(arguments.campaign, system=arguments.system, port=arguments.port, browser=browser, lan=arguments.lan)
