"""Man pages in roff."""

from .commands import Command

_COMMON = """\
.SH ENVIRONMENT
.TP
.BR PROOFDECK_SERVER ", " PROOFDECK_TOKEN
Sign in to that server, ahead of a stored account. Nothing is stored.
.TP
.B PROOFDECK_AGENT_TOKEN
The same for the agent's own account.
.TP
.B PROOFDECK_HOME
Keep all files under this folder.
.SH FILES
.TP
.I ~/.config/proofdeck/config.yaml
Settings.
.TP
.I ~/.local/share/proofdeck
Drafts, runs, the queue and accounts.
.TP
.I ~/.cache/proofdeck
What was opened before. Safe to delete.
.SH SEE ALSO
.BR {other} (1),
and the manual in
.IR share/doc/proofdeck .
"""


def _roff(text: str) -> str:
    escaped = text.replace("\\", "\\e").replace("-", "\\-").replace("'", "\\(aq")
    return "\\&" + "".join(c if c.isascii() else f"\\[u{ord(c):04X}]" for c in escaped)


def _opening(name: str, version: str, purpose: str) -> str:
    return (f'.TH {name.upper()} 1 "" "Proofdeck {version}"\n.ad l\n.nh\n'
            f".SH NAME\n{name} \\- {purpose}\n")


def _section(command: Command) -> str:
    lines = [f".SS {command.name}", _roff(command.summary)]
    for usage in command.usage:
        lines += [".PP", f".B proofdeck\\-cli {command.name}", _roff(usage)]
    for option in command.options:
        if option.name not in ("json", "help"):
            lines += [".TP", f"\\fB{_roff('--' + option.name)}\\fR \\fI{_roff(option.value)}\\fR",
                      _roff(option.description)]
    lines += [".PP", "For example:"]
    for example in command.examples:
        lines += [".IP", _roff(f"proofdeck-cli {command.name} {example}")]
    return "\n".join(lines) + "\n"


def command_line_page(version: str, commands: list[Command]) -> str:
    return _opening("proofdeck-cli", version, "review pull requests from a terminal") + """\
.SH SYNOPSIS
.B proofdeck\\-cli
.I COMMAND
.RI [ ARGUMENTS ]
.SH DESCRIPTION
Reviews pull requests on Forgejo, Gitea and GitHub, and runs a coding agent on them.
It shares its accounts and drafts with the window.
A target is a link as copied from a browser, or
.I owner/repo#N
when you have one account.
Every command takes
.B \\-\\-json
and
.BR \\-\\-help .
.SH COMMANDS
""" + "".join(map(_section, commands)) + """\
.SH EXIT STATUS
0 when done, 1 on failure, 2 for wrong usage.
""" + _COMMON.format(other="proofdeck")


def window_page(version: str) -> str:
    return _opening("proofdeck", version, "review pull requests in a window") + """\
.SH SYNOPSIS
.B proofdeck
.RI [ TARGET ...]
.SH DESCRIPTION
Opens each target in a tab, in the running window if there is one.
A target is the link of a pull request or an issue on Forgejo, Gitea or GitHub,
.IR owner/repo#N ,
or a .diff or .patch file.
Press
.B ?
for the keys.
.SH OPTIONS
.TP
.BR \\-h ", " \\-\\-help
Print the usage.
.TP
.BR \\-v ", " \\-\\-version
Print the version.
""" + _COMMON.format(other="proofdeck\\-cli")
