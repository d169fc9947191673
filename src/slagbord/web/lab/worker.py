"""The process that does one job. Pickles pass between it and the server that started it, and nobody else.

It reads an order, writes its progress and then a `Finished` or a `Message`, and ends at once if its input
closes: so it cannot outlive a server that is killed.
"""

import os
import pickle
import signal
import sys
from threading import Thread
from typing import BinaryIO

from slagbord.errors import SlagbordError
from slagbord.text.lab.page import pictures_of, report_html, study_html
from slagbord.text.lab.spreadsheet import study_csv
from slagbord.text.language import language, say
from slagbord.web.lab.jobs import Finished, Order


def _tell(news: object) -> None:
    pickle.dump(news, sys.stdout.buffer)
    sys.stdout.buffer.flush()


def _line_to_the_server() -> BinaryIO:
    """Moved off standard input: on Windows, numpy and scipy cannot load while a thread waits on that."""
    line = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    return line


def _end_with_the_server(line: BinaryIO) -> None:
    os.read(line.fileno(), 1)
    os._exit(1)


def _finish(order: Order) -> Finished:
    language.set(order.language)
    # One core: the other is the table's.
    study = order.work(progress=lambda done, total: _tell(done / max(total, 1)), workers=1).study
    findings = [say(finding.text) for _, answer in study.parts for finding in answer.findings]
    pictures = pictures_of(study)
    html = study_html(study, (f"{order.address}/charts/{number}" for number in range(len(pictures))))
    return Finished(
        say(study.title), findings, html, pictures, report_html(study, pictures), study_csv(study)
    )


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    order = pickle.load(line := _line_to_the_server())
    Thread(target=_end_with_the_server, args=(line,), daemon=True).start()
    try:
        _tell(_finish(order))
    except SlagbordError as error:
        _tell(error.message)


if __name__ == "__main__":
    main()
