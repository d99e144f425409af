# shellcheck shell=bash
# Provides a server for tests and the demo, where tests/support/forgefixture/binary.py looks for it.
# Needs common.sh and packages.sh.

gitea_version=1.25.5
gitea_releases=https://dl.gitea.com/gitea

install_server() {
    local prefix=$PROOFDECK_DEV_CACHE/gitea
    if [[ ${GITEA_BIN:-} ]]; then
        have "$GITEA_BIN" || die "GITEA_BIN is $GITEA_BIN, which is not an executable file"
    elif ! have forgejo && ! have gitea && [[ ! -x $prefix/bin/gitea ]]; then
        install_from_conda gitea "$gitea_version" "$prefix" --no-deps ||
            gitea_from_release "$prefix" ||
            die "could not get Gitea. Put gitea or forgejo on PATH, or name it in GITEA_BIN."
    fi
}

gitea_from_release() {
    local prefix=$1 platform url checksum
    case $(uname -sm) in
    "Linux x86_64") platform=linux-amd64 ;;
    "Linux aarch64") platform=linux-arm64 ;;
    *) return 1 ;;
    esac
    url=$gitea_releases/$gitea_version/gitea-$gitea_version-$platform
    install_packages curl
    say "Downloading $url to $prefix"
    checksum=$(curl --fail --silent --show-error --location "$url.sha256") || return
    curl --fail --progress-bar --location --create-dirs --output "$prefix/download" "$url" || return
    if ! sha256sum --check --status <<< "${checksum%% *}  $prefix/download"; then
        rm "$prefix/download"
        die "the download of $url does not match its published checksum"
    fi
    mkdir -p "$prefix/bin" && chmod +x "$prefix/download" && mv "$prefix/download" "$prefix/bin/gitea"
}

# Debian's package is unpacked and not installed, since installing it starts a public web server.
install_nginx() {
    local prefix=$PROOFDECK_DEV_CACHE/nginx
    if [[ ! $debian || -x $prefix/usr/sbin/nginx ]]; then
        return
    fi
    say "Unpacking nginx in $prefix"
    if ((EUID == 0)) || have sudo; then
        refresh_package_lists
    fi
    rm -rf "$prefix"
    mkdir -p "$prefix"
    (cd "$prefix" && apt-get -qq -o APT::Sandbox::User="$(id -un)" download nginx &&
        dpkg-deb --extract nginx_*.deb .) || die "could not get nginx"
}

# Runs the workflow templates without a forge's runner.
install_act() {
    local prefix=$PROOFDECK_DEV_CACHE/act
    have act || [[ -x $prefix/bin/act ]] || install_from_conda act 0.2.87 "$prefix" --no-deps ||
        die "could not get act. Put it, or micromamba, on PATH."
}

# The API descriptions that the stand-ins for GitHub and Forgejo are held to. Needs agents.sh.
install_forge_apis() {
    install_npm_folder forge-apis
    # 330 MB that repeat the other files with their references expanded.
    rm -f "$PROOFDECK_DEV_CACHE"/forge-apis/node_modules/@octokit/openapi/generated/*.deref.json
}
