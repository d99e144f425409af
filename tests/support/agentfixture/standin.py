"""Usage: standin.py acp|text|stream-json SCRIPT.json [--seed TEXT] [--mcp FILE] [ARG...]

Acts as an agent. `acting/scenario.py` describes the script and the log that is kept beside it, and
`acting/player.py` the steps. The two print modes read the prompt from standard input unless --seed
gives it, and find their MCP server in FILE. Other arguments are only logged.
"""

import sys
from pathlib import Path


def main() -> None:
    # A plain script: its package is importable only from here on.
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
    from agentfixture.acting.acp import AcpAgent
    from agentfixture.acting.printing import StreamJsonVoice, TextVoice, run_once
    from agentfixture.acting.scenario import Scenario

    match sys.argv[1:]:
        case ["acp", script, *_]:
            AcpAgent(Scenario(Path(script))).serve()
        case ["text", script, *arguments]:
            run_once(Scenario(Path(script)), TextVoice(), arguments)
        case ["stream-json", script, *arguments]:
            run_once(Scenario(Path(script)), StreamJsonVoice(), arguments)
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    main()
