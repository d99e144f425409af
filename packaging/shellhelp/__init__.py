"""Writes man pages and shell completions from what `proofdeck-cli --help --json` prints."""
