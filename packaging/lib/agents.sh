# shellcheck shell=bash
# Provides real agents for tests, where tests/support/agentfixture/installed.py looks for them.
# Needs common.sh and packages.sh.

install_agents() {
    local platform
    platform=$(uname -sm)
    [[ $platform == "Linux x86_64" ]] ||
        die "the tests run opencode and omp, which are pinned for Linux x86_64. This is $platform."
    install_npm_folder agents/opencode
    install_npm_folder agents/omp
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
