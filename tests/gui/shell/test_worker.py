import gc
import itertools
import threading
import time

import pytest
from PySide6.QtCore import QObject

from puzzlelab.common.errors import InputError
from puzzlelab.gui.shell.worker import Job, Worker, stop_all
from support.hands import until


@pytest.fixture
def job(qapp):
    owner = QObject()
    job = Job(owner)
    job.heard = []
    job.updated.connect(job.heard.append)
    job.refused.connect(job.heard.append)
    job.ended.connect(lambda: job.heard.append("ended"))
    job.finished.connect(lambda: job.heard.append("finished"))
    yield job
    stop_all(owner)
    assert gc.isenabled()


def endless(value, closed):
    try:
        while True:
            time.sleep(0.001)
            yield value
    finally:
        closed.set()


def test_a_flood_is_thinned_but_its_last_snapshot_arrives_before_the_end(job):
    job.start(number for number in range(100_000))
    until(lambda: not job.running)
    assert job.heard[-3:] == [99_999, "ended", "finished"]
    assert len(job.heard) < 1000


def test_work_runs_off_the_gui_thread_and_is_heard_on_it(job):
    threads = []
    job.updated.connect(lambda worker: threads.extend([worker, threading.get_ident()]))
    job.start(threading.get_ident() for _ in range(1))
    until(lambda: not job.running)
    assert threads[0] != threads[1] == threading.get_ident()


def test_replaced_work_is_closed_and_never_heard_again(job):
    closed = threading.Event()
    job.start(endless("old", closed))
    until(lambda: job.heard)
    time.sleep(0.1)  # so that an old update is waiting in the queue
    job.heard.clear()
    job.start(word for word in ["new"])
    until(lambda: not job.running and closed.is_set())
    assert job.heard == ["new", "ended", "finished"]


def test_stopped_work_ends_without_finishing(job):
    closed = threading.Event()
    job.start(endless("word", closed))
    until(lambda: job.heard)
    job.stop()
    until(closed.is_set)
    assert list(itertools.dropwhile("word".__eq__, job.heard)) == ["ended"]


def test_a_late_signal_never_makes_the_window_wait_for_running_work(job):
    """That of a deleted worker seems to come from any new one that has the same address."""
    released = threading.Event()
    job.start(released.wait(5) for _ in range(1))
    job.findChild(Worker).finished.emit()
    assert job.heard == []
    released.set()
    until(lambda: not job.running)
    assert job.heard == [True, "ended", "finished"]


def failing(error):
    yield 1
    raise error


def test_bad_input_is_refused_and_any_other_error_is_raised_on_the_gui_thread(job, qtbot):
    job.start(failing(InputError("No.")))
    until(lambda: not job.running)
    assert job.heard == [1, "ended", "No."]
    with qtbot.capture_exceptions() as caught:
        job.start(failing(KeyError()))
        until(lambda: not job.running)
    assert [kind for kind, _, _ in caught] == [KeyError]
