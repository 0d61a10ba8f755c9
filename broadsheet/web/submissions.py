"""A form that is sent twice, as by a double click, is carried out once."""

import threading
from collections.abc import Callable
from functools import wraps
from hashlib import sha256
from typing import ParamSpec

from flask import redirect, request
from werkzeug import Response

Arguments = ParamSpec("Arguments")

_REMEMBERED = 1000
_lock = threading.RLock()
# Where each successful submission led, oldest first.
_outcomes: dict[bytes, str] = {}


def once(view: Callable[Arguments, Response]) -> Callable[Arguments, Response]:
    """The repetition waits for the first, and shows its result.

    The macro `post` gives each form a random field, so that only the very same form repeats.
    """

    @wraps(view)
    def answer(*arguments: Arguments.args, **named: Arguments.kwargs) -> Response:
        key = sha256(repr([request.path, *request.form.items(multi=True)]).encode()).digest()
        with _lock:
            if key in _outcomes:
                return redirect(_outcomes[key], 303)
            response = view(*arguments, **named)
            if response.location:
                _outcomes[key] = response.location
                if len(_outcomes) > _REMEMBERED:
                    del _outcomes[next(iter(_outcomes))]
            return response

    return answer


def forget() -> None:
    """After an undoing, to go back and send a form again is to ask for it anew."""
    with _lock:
        _outcomes.clear()
