"""Messages between the crawl's processes, over a private socket pair that is the child's stdin."""

import asyncio
import os
import pickle
import socket
import struct
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, BinaryIO

from msgspec import Struct

from crawler.records import Days, Layout, Limits, Source, Validator

_LENGTH = struct.Struct("!Q")


class Job(Struct, frozen=True):
    sources: Sequence[Source]
    days: Days | None
    limits: Limits
    validators: Sequence[Validator]
    layouts: Sequence[Layout]


class Question(Struct, frozen=True):
    """Which of these keys are known? Answers come in the order of the questions."""

    keys: list[str]


def start(
    module: str, new_session: bool = False, variables: Mapping[str, str] = {}
) -> tuple[subprocess.Popen[bytes], socket.socket]:
    """Run a module's `main`. Unlike multiprocessing, this works inside daemonic task runners."""
    ours, theirs = socket.socketpair()
    # -P keeps the user's working folder off the import path.
    code = f"import sys; sys.path.append(sys.argv[1]); from {module} import main; main()"
    with theirs:
        process = subprocess.Popen(
            [sys.executable, "-P", "-W", "ignore", "-c", code, str(Path(__file__).parents[1])],
            stdin=theirs.fileno(),
            stdout=subprocess.DEVNULL,
            env={**os.environ, **variables},
            start_new_session=new_session,
        )
    return process, ours


def to_parent() -> socket.socket:
    return socket.socket(fileno=sys.stdin.fileno())


def pack(message: object) -> bytes:
    data = pickle.dumps(message)
    return _LENGTH.pack(len(data)) + data


def receive(stream: BinaryIO) -> Any:
    """Raises `EOFError` when the other side has gone."""
    header = stream.read(_LENGTH.size)
    if len(header) == _LENGTH.size:
        (size,) = _LENGTH.unpack(header)
        if len(data := stream.read(size)) == size:
            return pickle.loads(data)
    raise EOFError


async def receive_async(stream: asyncio.StreamReader) -> Any:
    (size,) = _LENGTH.unpack(await stream.readexactly(_LENGTH.size))
    return pickle.loads(await stream.readexactly(size))
