"""Rate limits and size caps. One allowance is shared by all callers."""

from dataclasses import dataclass

from ..loopback import Answer, Stop
from .model import now
from .refusals import refusal

_HOURLY = 5000


@dataclass
class Limits:
    diff_files: int = 300
    diff_lines: int = 20_000
    listed_files: int = 3000
    remaining: int = _HOURLY
    reset: int = 0
    secondary: int = 0  # how many of the next requests hit the secondary limit
    retry_after: int | None = None

    def renew(self) -> None:
        if now() >= self.reset:
            self.remaining, self.reset = _HOURLY, now() + 3600

    def admit(self, resource: str) -> None:
        self.renew()
        if self.secondary > 0:
            self.secondary -= 1
            wait = [] if self.retry_after is None else [("Retry-After", str(self.retry_after))]
            raise refusal(403, "You have exceeded a secondary rate limit.", *wait)
        if self.remaining > 0:
            return
        message = "API rate limit exceeded."
        if resource == "graphql":
            raise Stop(Answer.of(200, {"errors": [{"type": "RATE_LIMITED", "message": message}]}))
        raise refusal(403, message)

    def spend(self) -> None:
        self.remaining = max(self.remaining - 1, 0)

    def headers(self, resource: str) -> list[tuple[str, str]]:
        values = {"limit": _HOURLY, "remaining": self.remaining, "used": _HOURLY - self.remaining,
                  "reset": self.reset, "resource": resource}
        return [(f"x-ratelimit-{name}", str(value)) for name, value in values.items()]
