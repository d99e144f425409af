"""Completions for bash, zsh and fish."""

from shlex import quote

from .commands import Command, Option


def for_bash(commands: list[Command]) -> str:
    cases = []
    for command in commands:
        for option in command.options:
            if option.value:
                cases.append(f"{command.name}:*:--{option.name}) "
                             f"words={quote(' '.join(option.choices))} ;;")
        flags = [f"--{option.name}" for option in command.options]
        cases.append(f"{command.name}:*-:*) words={quote(' '.join(flags))} ;;")
        cases.append(f"{command.name}:2:*) words={quote(' '.join(command.actions))} ;;")
    names = " ".join(command.name for command in commands)
    body = "\n    ".join(cases)
    return f"""\
_proofdeck_cli() {{
    local word=${{COMP_WORDS[COMP_CWORD]}} place=$COMP_CWORD words=
    [[ $word == -* ]] && place+=-
    case ${{COMP_WORDS[1]}}:$place:${{COMP_WORDS[COMP_CWORD - 1]}} in
    *:1:* | *:1-:*) words='{names} --help --version' ;;
    {body}
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}}
complete -o default -F _proofdeck_cli proofdeck-cli
"""


def _zsh_option(option: Option) -> str:
    described = option.description.replace("[", "\\[").replace("]", "\\]")
    action = "_files" if option.takes_file else f"({' '.join(option.choices)})"
    value = f":{option.value}:{action}" if option.value else ""
    return quote(f"*--{option.name}[{described}]{value}")


def for_zsh(commands: list[Command]) -> str:
    described = " ".join(quote(f"{each.name}:{each.short_summary}") for each in commands)
    cases = []
    for command in commands:
        specs = [*map(_zsh_option, command.options), "'*:target:_files'"]
        if command.actions:
            specs.append(quote(f"1:action:({' '.join(command.actions)})"))
        cases.append(f"{command.name}) _arguments {' '.join(specs)} ;;")
    body = "\n".join(cases)
    return f"""\
#compdef proofdeck-cli
if ((CURRENT == 2)); then
    local -a subcommands=({described})
    _describe command subcommands
    return
fi
shift words
((CURRENT--))
case $words[1] in
{body}
esac
"""


def for_fish(commands: list[Command]) -> str:
    lines = []
    for command in commands:
        within = f"-n '__fish_seen_subcommand_from {command.name}'"
        lines.append(f"-f -n __fish_use_subcommand -a {command.name} "
                     f"-d {quote(command.short_summary)}")
        if actions := " ".join(command.actions):
            lines.append(f"-f {within} -n 'not __fish_seen_subcommand_from {actions}' "
                         f"-a '{actions}'")
        for option in command.options:
            value = "-r" if option.takes_file else f"-x -a '{' '.join(option.choices)}'"
            lines.append(f"{within} -l {option.name} {value if option.value else ''} "
                         f"-d {quote(option.description)}")
    return "".join(f"complete -c proofdeck-cli {line}\n" for line in lines)
