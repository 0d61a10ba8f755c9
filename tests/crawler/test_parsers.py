import os
import time

from crawler.parsers import Parsers


def test_a_parser_that_hangs_crashes_or_raises_costs_one_page():
    calls = [(int, "x"), (time.sleep, 60), (os._exit, 1), (int, "7")]
    with Parsers(size=1, seconds=1) as parsers:
        *refused, last = (parsers.submit(*call) for call in calls)
        reasons = [future.exception().reason for future in refused]
        assert (reasons, last.result()) == (["unreadable", "too slow to parse", "unreadable"], 7)
