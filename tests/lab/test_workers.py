import subprocess
import sys

INTERRUPTED_WHILE_ANSWERS_ARE_SENT = """
import multiprocessing
from contextlib import suppress
from slagbord.lab.workers import share_out

def interrupt(*_):
    raise KeyboardInterrupt

for _ in range(3):
    with suppress(KeyboardInterrupt):
        share_out(bytes, [30_000_000] * 8, 2, interrupt)
print(multiprocessing.active_children())
"""


def test_an_interrupt_does_not_wait_for_half_an_answer():
    ran = subprocess.run(
        [sys.executable, "-c", INTERRUPTED_WHILE_ANSWERS_ARE_SENT], capture_output=True, text=True, timeout=60
    )
    assert ran.stdout == "[]\n", ran.stderr
