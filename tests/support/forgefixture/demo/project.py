"""acme/parser before the pull request: its people, labels and code."""

import base64
from pathlib import Path

from ..forge import Forge
from ..repository import Repository
from . import pictures

ORGANISATION = "acme"
OWNER = "maya"
COLLEAGUE = "jonas"
REVIEWER = "robin"
AGENT = "omp-deck"
DIAGRAM = "docs/pipeline.png"

# Name, colour, description. Labels under "Priority/" and "Status/" exclude one another.
_ORGANISATION_LABELS = [
    ("area/core", "#1d76db", "The C++ library"),
    ("area/web", "#0e8a9b", "The playground"),
    ("Priority/High", "#d93f0b", "Needed for the next release"),
    ("Priority/Low", "#8b949e", "When there is time"),
]
_REPOSITORY_LABELS = [
    ("kind/feature", "#2da44e", "Something new"),
    ("kind/bug", "#d73a4a", "Something does not work"),
    ("Status/In Review", "#fbca04", "Waiting for reviewers"),
    ("Status/Blocked", "#880e4f", "Cannot go on; the agent leaves it alone"),
    ("agent/ready", "#6d4fd6", "Hands the issue to the agent"),
    ("agent/planning", "#6d4fd6", "Asks the agent for a plan"),
    ("agent/planned", "#6d4fd6", "The agent has written a plan"),
    ("agent/in progress", "#6d4fd6", "The agent is at work"),
    ("agent/review", "#6d4fd6", "Asks the agent for a review"),
    ("agent/triage", "#6d4fd6", "Asks the agent to triage the issue"),
]


def create_project(forge: Forge, moment: int) -> Repository:
    _add_people(forge)
    owner = forge.account(OWNER)
    repository = forge.add_repository(
        owner, "parser", ORGANISATION,
        writers=[forge.account(login) for login in (COLLEAGUE, REVIEWER, AGENT)])
    _set_avatar(forge, OWNER, f"/orgs/{ORGANISATION}", pictures.logo())
    for path, labels in ((f"/orgs/{ORGANISATION}", _ORGANISATION_LABELS),
                         (repository.api_path, _REPOSITORY_LABELS)):
        for name, colour, description in labels:
            forge.client.call(owner, "POST", f"{path}/labels", {
                "name": name, "color": colour, "description": description,
                "exclusive": name.startswith(("Priority/", "Status/"))})

    repository.write({DIAGRAM: pictures.pipeline(with_config=False)})
    commit_patch(repository, "0-headers", "Sketch the library's interface", moment - 86400)
    commit_patch(repository, "0-main", "Parse delimited text into records", moment)
    repository.publish("main")
    return repository


def commit_patch(repository: Repository, name: str, message: str, moment: int) -> None:
    repository.git("apply", str(Path(__file__).with_name("commits") / f"{name}.patch"))
    date = f"{moment} +0000"
    repository.commit(message, GIT_AUTHOR_DATE=date, GIT_COMMITTER_DATE=date)


def _add_people(forge: Forge) -> None:
    for login, name, avatar in (
        (OWNER, "Maya Okafor", pictures.portrait("#ffd9a8", "#9a6240", "#2a1a17", "#d9480f", 84)),
        (COLLEAGUE, "Jonas Berg",
         pictures.portrait("#bfe3ff", "#f3c9a5", "#c98f3c", "#1c64b4", 50)),
        (REVIEWER, "Robin Sato", pictures.portrait("#c6efd3", "#e8b88f", "#22252e", "#22795a", 64)),
        (AGENT, "", pictures.robot()),
    ):
        forge.add_account(login, name)
        _set_avatar(forge, login, "/user", avatar)


def _set_avatar(forge: Forge, login: str, path: str, image: bytes) -> None:
    forge.client.call(forge.account(login), "POST", f"{path}/avatar",
                      {"image": base64.b64encode(image).decode()})
