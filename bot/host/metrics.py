"""What an operator can watch."""

from prometheus_client import Counter, Gauge, Histogram

_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 60)

MOVES = Counter("spieltisch_moves", "Moves made", ["game"])
REFUSALS = Counter("spieltisch_refusals", "Requests refused", ["platform"])
ANSWER_SECONDS = Histogram(
    "spieltisch_answer_seconds", "From update to answer", ["platform"], buckets=_SECONDS
)
DELIVERY_SECONDS = Histogram(
    "spieltisch_delivery_seconds", "From write to message", ["platform"], buckets=_SECONDS
)
BACKLOG = Gauge("spieltisch_delivery_backlog", "Chats with something still to be sent", ["platform"])
RATE_LIMITED = Counter("spieltisch_rate_limited", "Answers with status 429", ["platform"])
FAILURES = Counter("spieltisch_delivery_failures", "Sends and edits that failed", ["platform", "cause"])
