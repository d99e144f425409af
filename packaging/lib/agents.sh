# shellcheck shell=bash
# Provides real agents for tests, where tests/support/agentfixture/installed.py looks for them.
# Needs common.sh and packages.sh.

node_version=22.22.3

install_agents() {
    local platform agent
    platform=$(uname -sm)
    [[ $platform == "Linux x86_64" ]] ||
        die "the tests run real agents, which are pinned for Linux x86_64. This is $platform."
    for agent in claude codex gemini omp opencode; do
        install_npm_folder "agents/$agent"
    done
    install_node
}

# Claude Code's adapter needs Node.js 22, which Debian 12 and 13 do not have.
install_node() {
    local prefix=$PROOFDECK_DEV_CACHE/agents/node
    if [[ -x $prefix/bin/node ]]; then
        return
    fi
    if have node && node --eval 'process.exit(parseInt(process.versions.node) < 22 ? 1 : 0)'; then
        mkdir -p "$prefix/bin"
        ln -sf "$(node --print process.execPath)" "$prefix/bin/node"
    else
        install_from_conda nodejs "$node_version" "$prefix" ||
            die "the tests need Node.js 22 or later. Install it, or micromamba, and try again."
    fi
}

# install_npm_folder FOLDER: installs what packaging/FOLDER/package-lock.json pins into the cache's
# FOLDER. Install scripts are not run and optional packages left out, so name native ones outright.
install_npm_folder() {
    local recipe=$root/packaging/$1 prefix=$PROOFDECK_DEV_CACHE/$1
    if cmp --silent "$recipe/package-lock.json" "$prefix/installed-lock.json"; then
        return
    fi
    have npm || install_packages nodejs npm
    have npm || die "npm is needed to install packaging/$1. Install Node.js and npm and try again."

    say "Installing packaging/$1 with npm in $prefix"
    mkdir -p "$prefix"
    rm -f "$prefix/installed-lock.json"
    cp "$recipe/package.json" "$recipe/package-lock.json" "$prefix"
    (cd "$prefix" && npm ci --ignore-scripts --omit=optional --no-audit --no-fund \
        --no-update-notifier --loglevel=error >&2) || die "npm could not install packaging/$1"
    cp "$recipe/package-lock.json" "$prefix/installed-lock.json"
}
