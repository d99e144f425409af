# shellcheck shell=bash
# Installs packages of Debian and of conda-forge. Needs common.sh.

# 12 or 13, and empty on any other system.
debian=$(
    # shellcheck source=/dev/null
    [[ -r /etc/os-release ]] && . /etc/os-release
    if [[ ${ID:-} == debian && ${VERSION_ID:-} == 1[23] ]]; then echo "$VERSION_ID"; fi
)
package_lists_current=false

apt_get() {
    local command=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 "$@")
    if ((EUID != 0)); then
        command=(sudo "${command[@]}")
    fi
    "${command[@]}" >&2
}

refresh_package_lists() {
    if ! $package_lists_current; then
        # One unreachable third-party source fails the update, though Debian's lists are fine.
        apt_get update || say "Not all package lists could be updated; going on with the old ones"
        package_lists_current=true
    fi
}

# Installs those of the named packages that are missing. Does nothing on an unknown system.
install_packages() {
    [[ $debian ]] || return 0
    local installed package missing=()
    installed=$(dpkg-query --show --showformat='${db:Status-Status} ${Package}\n')
    for package; do
        grep -qxF "installed $package" <<< "$installed" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    if ((EUID != 0)) && ! have sudo; then
        die "packages are missing and sudo is not installed. As root, run this and try again:
  apt-get update && apt-get install ${missing[*]}"
    fi
    say "Installing with apt: ${missing[*]}"
    refresh_package_lists
    apt_get install --yes --no-install-recommends "${missing[@]}" ||
        die "apt could not install: ${missing[*]}"
}

# install_from_conda PACKAGE VERSION PREFIX [OPTION...]. Fails if there is no conda tool.
install_from_conda() {
    local tool
    for tool in micromamba mamba conda; do
        have "$tool" || continue
        say "Installing $1 $2 from conda-forge with $tool in $3"
        rm -rf "$3"
        "$tool" create --quiet --yes "${@:4}" --prefix "$3" \
            --override-channels --channel conda-forge "$1=$2" >&2 && return
    done
    return 1
}
