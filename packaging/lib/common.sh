# shellcheck shell=bash
# Places and messages that every script shares.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

# What is slow to make and the same for every checkout. Exported because tests change HOME.
PROOFDECK_DEV_CACHE=$(
    realpath -ms "${PROOFDECK_DEV_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/proofdeck-dev}")
export PROOFDECK_DEV_CACHE

say() {
    printf '==> %s\n' "$*" >&2
}

die() {
    printf '%s: %s\n' "${0##*/}" "$*" >&2
    exit 1
}

have() {
    command -v "$1" > /dev/null
}

project_version() {
    sed -n 's/^project(Proofdeck VERSION \([0-9.]*\) .*/\1/p' "$root/CMakeLists.txt"
}

# Prints the comment at the top of the running script.
usage() {
    sed -n '2,/^[^#]/s/^# \?//p' "$0"
}
