"""Sending through Apprise. No part of an address but a mail's recipients leaves this module."""

import logging
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from logging.handlers import BufferingHandler

from apprise import Apprise, AppriseAsset, NotifyBase, NotifyFormat
from apprise.plugins.email import NotifyEmail

from broadsheet.errors import SettingsError
from broadsheet.watching.messages import Message

_FROM_ENVIRONMENT = re.compile(r"env:([A-Za-z_]\w*)")
_EXAMPLES = "mailtos://USER:PASSWORD@example.com, slack://… or, for a webhook, jsons://HOST/PATH"
# They take text as it is, and of any length. All others are taken for chats.
_WEBHOOKS = ("JSON", "XML", "Form")
_LONGEST_MESSAGE = 500_000
_LIBRARIES = ("apprise", "requests", "urllib3")
# What these log may quote the address, so it is only searched.
_REASONS = {
    r"error=(\d{3})\b": r"the server answered \1",
    r"\(([45]\d\d), b['\"]": r"the mail server answered \1",
    "Connection refused": "the connection was refused",
    "timed out": "the server did not answer in time",
    "CERTIFICATE_VERIFY_FAILED": "the server's certificate is not trusted",
    "Name or service not known|name resolution": "the server's name was not found",
    "STARTTLS|WRONG_VERSION_NUMBER": "the server does not offer TLS there",
}


class Address:
    """An Apprise URL, or `env:NAME` for the one in that variable."""

    def __init__(self, given: str) -> None:
        self._variable = named[1] if (named := _FROM_ENVIRONMENT.fullmatch(given)) else None
        url = os.environ.get(self._variable, "") if self._variable else given
        if self._variable and not url:
            raise SettingsError(f"The variable {self._variable} is not set.")
        # With no images, a message makes its reader's program ask no other host.
        asset = AppriseAsset(
            app_id="Broadsheet", app_desc="Broadsheet", image_url_mask="", image_url_logo=""
        )
        with _library_log():
            try:
                service = Apprise.instantiate(url.strip(), asset)
            except Exception:
                service = None
        if service is None:
            raise SettingsError(f"Apprise cannot use an address. Give one such as {_EXAMPLES}.")
        self._service: NotifyBase = service

    @property
    def label(self) -> str:
        """Apprise's own masking leaves a webhook's host and path, which are often its secret."""
        label = str(self._service.service_name)
        if isinstance(self._service, NotifyEmail):
            label += f" to {', '.join(address for _, address in self._service.targets)}"
        return f"{label} in ${self._variable}" if self._variable else label

    @property
    def is_chat(self) -> bool:
        return not (
            isinstance(self._service, NotifyEmail) or self._service.service_name in _WEBHOOKS
        )

    @property
    def most_characters(self) -> int:
        return int(self._service.body_maxlen) if self.is_chat else _LONGEST_MESSAGE

    def send(self, message: Message) -> None:
        with _library_log() as lines:
            try:
                sender = Apprise(self._service)
                if sender.notify(message.body, message.title, body_format=NotifyFormat.TEXT):
                    return
            except Exception:
                pass  # Its message may quote the address.
        logged = "\n".join(line.getMessage() for line in lines)
        reasons = (
            m.expand(why) for sign, why in _REASONS.items() if (m := re.search(sign, logged))
        )
        raise SettingsError(f"It was not accepted: {next(reasons, 'no reason was given')}.")


@contextmanager
def _library_log() -> Iterator[list[logging.LogRecord]]:
    """Keep it from the handlers of the user's program or of Airflow."""
    collector = BufferingHandler(10_000)
    loggers = [logging.getLogger(name) for name in _LIBRARIES]
    before = [(logger.handlers, logger.propagate, logger.level) for logger in loggers]
    for logger in loggers:
        logger.handlers, logger.propagate = [collector], False
        logger.setLevel(logging.DEBUG)
    try:
        yield collector.buffer
    finally:
        for logger, (handlers, propagate, level) in zip(loggers, before, strict=True):
            logger.handlers, logger.propagate = handlers, propagate
            logger.setLevel(level)
