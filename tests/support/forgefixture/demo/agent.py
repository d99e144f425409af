"""An agent for the demo that needs no model: it plays one turn for each kind of task."""

import json
import sys
from pathlib import Path

from .issuestory import ANSWERS

_STAND_IN = Path(__file__).parents[2] / "agentfixture" / "standin.py"
_TURN: list[dict[str, object]] = [
    {"say": "I am a script and not a model, so I do the same whatever the seed says. "
            "Choose a real agent under **File \u203a Preferences**."},
    {"tool": "get_issue", "arguments": {}},
    {"tool": "list_labels", "arguments": {}},
    {"ask": "Add a line to README.md",
     "refused": [{"say": "REPLY_START\nI left the README as it is.\nREPLY_END"}]},
    {"bash": "echo >> README.md; echo 'A missing config file is an error.' >> README.md"},
    {"say": "REPLY_START\nThe README now says that a missing config file is an error.\nREPLY_END"},
]
_ANSWER = [
    {"tool": "get_diff", "arguments": {}},
    {"say": "I am a script and not a model, so I give this answer to any question.\n\n"
            "The loop at core/config.cpp:20 never ends for a relative path: its last parent is the "
            "empty path, and never `/`."},
]
_ROUND = [step for step in _TURN if "tool" not in step]
_ANSWERS = {"You are a coding agent. A person has reviewed": _ROUND,
            "This only tests the connection.": [{"say": "OK"}],
            "You are a coding agent. A person who is reviewing": _ANSWER,
            "The reviewer has read your answer": _ANSWER, **ANSWERS}


def scripted_agent(folder: Path) -> str:
    """Writes its script into `folder`, and gives its lines for config.yaml."""
    script = folder / "demo-agent/script.json"
    script.parent.mkdir(exist_ok=True)
    script.write_text(json.dumps({"turns": [_TURN], "answers": _ANSWERS}))
    command = [sys.executable, "-B", str(_STAND_IN), "acp", str(script)]
    sandbox = {"read": [str(_STAND_IN.parents[1])], "write": [str(script.parent)]}
    return f"agents:\n  demo-script: {json.dumps({'acp': command, 'sandbox': sandbox})}\n"
