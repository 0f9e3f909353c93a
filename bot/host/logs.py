"""Structured logs: readable on a terminal, JSON anywhere else, and never a token."""

import logging
import re
import sys
from collections.abc import Sequence

import structlog

_TOKENS = re.compile(
    # An interaction's or a webhook's token in an address.
    r"(/(?:webhooks|interactions)/\d+/)[\w.%-]+"
    # An interaction's token anywhere: it is "interaction:…" in Base64.
    r"|aW50ZXJhY3Rpb246[\w-]*"
    # A password in an address.
    r"|(://[^\s:/@]*:)[^\s/@]+(?=@)"
)


def without_tokens(text: str) -> str:
    """Hides those that are known by their form. The host's own are known by their value."""
    return _TOKENS.sub(r"\1\2***", text)


class _Scrubbing(structlog.stdlib.ProcessorFormatter):
    """Works on the finished line, so that a library's message or a traceback cannot slip one through."""

    secrets: Sequence[str] = ()

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        for secret in self.secrets:
            line = line.replace(secret, "***")
        return without_tokens(line)


def set_up_logs(secrets: Sequence[str]) -> None:
    shared: list[structlog.typing.Processor] = [
        structlog.stdlib.add_log_level,
        structlog.processors.TimeStamper("iso"),
        structlog.processors.format_exc_info,
    ]
    structlog.configure(
        [*shared, structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        logger_factory=structlog.stdlib.LoggerFactory(),
    )
    renderer = (
        structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback)
        if sys.stderr.isatty()
        else structlog.processors.JSONRenderer()
    )
    formatter = _Scrubbing(renderer, foreign_pre_chain=shared)
    # A Telegram token is also written with its colon escaped, or without the bot's id before it.
    formatter.secrets = [
        *secrets,
        *(secret.partition(":")[2] for secret in secrets if len(secret.partition(":")[2]) > 8),
    ]
    handler = logging.StreamHandler()
    handler.setFormatter(formatter)
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("bot").setLevel(logging.INFO)
