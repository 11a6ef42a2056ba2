"""The process that renders for the Print view ends quietly when the page has gone."""

import pickle
import subprocess
import sys

import pytest

from gmkit.dashboards.print.worker import Job
from gmkit.printing.layout import Item, Layout

WORKER = "from gmkit.dashboards.print.worker import main; main()"
AS_ON_WINDOWS = """
import errno, io, os
class Closed(io.RawIOBase):
    def write(self, data):
        raise OSError(errno.EINVAL, "Invalid argument")
import gmkit.dashboards.print.worker
os.fdopen = lambda *_: Closed()
"""
JOB = pickle.dumps(Job("sheet", Layout("sr4", entries=(Item("difficulty"),)), (), ()))


@pytest.mark.parametrize(
    ("before", "sent"), [("", JOB), (AS_ON_WINDOWS, JOB), ("", JOB[:40])], ids=["pipe", "windows", "half a job"]
)
def test_a_closed_pipe_gives_no_traceback(before, sent):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", before + WORKER], **pipes) as worker:
        worker.stdout.close()
        worker.stdin.write(sent)
        worker.stdin.close()
        assert (worker.stderr.read(), worker.wait()) == (b"", 0)
