import asyncio
import os
import time

from crawler.errors import Refused
from crawler.web.parsers import Parsers


def test_a_parser_that_hangs_crashes_or_raises_costs_one_page():
    async def outcomes():
        parsers, found = Parsers(size=1, seconds=2), []
        for function, argument in [(int, "x"), (int, "7"), (time.sleep, 60), (os._exit, 1)]:
            try:
                found.append(await parsers.run(function, argument))
            except Refused as refusal:
                found.append(refusal.reason)
        return found

    assert asyncio.run(outcomes()) == ["unreadable", 7, "too slow to parse", "unreadable"]
