import csv
import json
import threading
import time
from functools import partial

import pytest

from puzzlelab.common.clock import Clock, clock_text
from puzzlelab.common.errors import InputError
from puzzlelab.common.files import write_atomically
from puzzlelab.common.numerals import parse_number
from puzzlelab.common.pool import Pool
from puzzlelab.common.report import DataReport
from puzzlelab.common.text import decoded
from puzzlelab.common.work import result_of
from support.systems import needs_links, not_on_windows


@pytest.mark.parametrize(
    "text",
    ["1000000", " 1,000,000 ", "1.000.000", "1\u202f000\u202f000", "1'000'000", "10,00,000",
     "1_000_000", "1e6", "+1000000", "１００００００", "\ufeff1000000", "١٠٠٠٠٠٠"],
)  # fmt: skip
def test_a_number_is_read_however_it_is_grouped(text):
    assert parse_number(text, "It", 1, 10**9) == 10**6


@pytest.mark.parametrize(
    "text", ["", "2.5", "1,00", "0.500", "abc", "-1", "5²", "1e99", "9" * 9000]
)
def test_a_bad_number_is_refused_by_the_name_of_its_field(text):
    with pytest.raises(InputError, match=r"^The count"):
        parse_number(text, "The count", 1, 10**9)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_is_read_however_it_was_saved(encoding):
    assert decoded("“3R=0”".encode(encoding)) == "“3R=0”"


def test_the_clock_counts_only_while_it_runs():
    moments = iter([100, 103, 200, 207])
    clock = Clock(lambda: next(moments))
    clock.start()
    clock.stop()
    clock.start()
    assert clock.seconds == 10


@not_on_windows("a running program cannot change its time zone there")
@pytest.mark.parametrize("zone", ["UTC0", "NPT-5:45", "HST10"])
def test_the_clock_is_not_shifted_by_the_time_zone(zone, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", zone)
        time.tzset()
        texts = [clock_text(seconds) for seconds in (0, 67.9, 3723)]
    time.tzset()
    assert texts == ["0:00", "1:07", "1:02:03"]


def test_results_come_in_the_order_given_even_if_they_end_in_another():
    second_done = threading.Event()
    tasks = [lambda: second_done.wait() and "first", lambda: second_done.set() or "second"]
    with Pool(2) as pool:
        assert [result for result in pool.results(tasks) if result] == ["first", "second"]


def test_a_slow_task_gives_heartbeats_and_is_stopped_on_leaving():
    def spin(stop):
        while not stop.is_set():
            time.sleep(0.001)

    with Pool(1) as pool:
        results = pool.results([partial(spin, pool.stop)])
        assert [next(results), next(results)] == [None, None]
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("kernel")]


def test_a_task_that_sends_more_than_its_queue_holds_loses_nothing():
    def send_many(letter, send):
        for _ in range(1000):
            send(letter)

    with Pool(2) as pool:
        stream = pool.stream(partial(send_many, letter) for letter in (b"a", b"b", b"c"))
        assert b"".join(batch for batch, _ in stream) == b"a" * 1000 + b"b" * 1000 + b"c" * 1000


def test_text_stays_text_in_csv_and_json():
    records = [{"answer": '=HYPERLINK("x")', "n": -1}, {"answer": 'a,"b"\nc', "n": None}]
    report = DataReport.of({"rows": iter(records)}, ("answer", "n"), records)
    assert list(csv.reader(report.csv()))[1:] == [
        ["'" + records[0]["answer"], "-1"],
        ['a,"b"\nc', ""],
    ]
    assert json.loads("".join(report.json())) == {"format_version": 1, "rows": records}


@needs_links
def test_a_file_is_replaced_through_its_link_and_keeps_its_mode(tmp_path):
    file, link = tmp_path / "file", tmp_path / "link"
    file.write_text("old")
    file.chmod(0o640)
    link.symlink_to(file)
    result_of(write_atomically(link, [b"n", b"ew"]))
    assert (file.read_text(), file.stat().st_mode & 0o777, link.is_symlink()) == (
        "new",
        0o640,
        True,
    )


def test_a_write_that_is_stopped_leaves_the_old_file_whole(tmp_path):
    file = tmp_path / "file"
    file.write_text("old")
    work = write_atomically(file, [b"n", b"ew"])
    next(work)
    work.close()
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
