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


KILLED_WHILE_A_WORKER_IS_BUSY = """
import os, time
from slagbord.lab.workers import Worker

worker = Worker()
for order in (time.sleep, 0):
    worker.send(order)
worker.answer()
worker.send(600)
print("busy", flush=True)
os._exit(1)
"""


def test_a_worker_ends_by_itself_when_its_caller_is_gone():
    # The worker holds the output open, so the run ends only when the worker has.
    ran = subprocess.run(
        [sys.executable, "-c", KILLED_WHILE_A_WORKER_IS_BUSY], capture_output=True, text=True, timeout=60
    )
    assert ran.stdout == "busy\n", ran.stderr
