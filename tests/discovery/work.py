"""Work is measured in lines run, which unlike time are the same on every machine."""

import sys


def lines_run(function, *arguments):
    lines = 0

    def count(*_):
        nonlocal lines
        lines += 1
        return count

    function(*arguments)  # Fills the caches.
    before = sys.gettrace()
    sys.settrace(count)
    try:
        function(*arguments)
    finally:
        sys.settrace(before)
    return lines
