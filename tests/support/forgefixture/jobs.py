"""What a test says about a CI job, in terms that all forges share."""

from collections.abc import Sequence
from dataclasses import dataclass

from .failure import FixtureError


@dataclass(frozen=True)
class Annotation:
    path: str
    line: int
    level: str  # notice, warning or failure
    message: str


@dataclass(frozen=True)
class JobReport:
    """The job's new state, and what is added to its output."""

    name: str
    state: str
    log: Sequence[str] = ()
    annotations: Sequence[Annotation] = ()

    def __post_init__(self) -> None:
        if self.state not in ("success", "failure", "running"):
            raise FixtureError(f'state is "success", "failure" or "running", not "{self.state}"')

    @property
    def ends(self) -> bool:
        return self.state != "running"
