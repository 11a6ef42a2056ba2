"""The process behind one page. It builds the dashboard before any page asks for it."""

import gc
import sys
from contextlib import suppress
from typing import Any

_OPTIONS = [
    "--HistoryManager.enabled=False",
    "--IPKernelApp.capture_fd_output=False",
    "--IPKernelApp.log_level=ERROR",
]


def main() -> None:
    gc.disable()
    for unused in ("debugpy", "jedi"):  # a debugger and a completer: slow to import, and optional
        sys.modules[unused] = None  # type: ignore[assignment]
    from ipykernel.kernelapp import IPKernelApp

    app: Any = IPKernelApp.instance()
    app.initialize([*sys.argv[1:], *_OPTIONS])
    with suppress(Exception):  # the page meets the same error, and can show it
        from gmkit.dashboards.shell.page import prepare

        prepare()
    gc.freeze()
    gc.enable()
    app.start()


if __name__ == "__main__":
    main()
