# shellcheck shell=bash
# Provides the compiler and the libraries. Needs common.sh and packages.sh.

# What CMake must be told to find them.
toolchain_options=()

install_toolchain() {
    local packages=(
        bubblewrap ca-certificates ccache clang-19 cmake git lld-19 ninja-build pkg-config python3
        qt6-base-dev qt6-qpa-plugins qt6-svg-dev qt6-wayland libqt6sql6-sqlite
        qcoro-qt6-dev qtkeychain-qt6-dev libyaml-cpp-dev libssl-dev
        libcmark-gfm-dev libcmark-gfm-extensions-dev libuchardet-dev
        fonts-inter fonts-jetbrains-mono fonts-noto-color-emoji
    )
    # The GCC of both releases miscompiles coroutines.
    if [[ $debian && -z ${CXX:-} ]]; then
        export CXX=clang++-19
        toolchain_options+=(-DCMAKE_EXE_LINKER_FLAGS=-fuse-ld=lld)
    fi
    case $debian in
    12)
        install_packages "${packages[@]}"
        assemble_syntax_highlighting
        ;;
    13)
        install_packages "${packages[@]}" libkf6syntaxhighlighting-dev qt6-svg-plugins
        ;;
    *)
        if ! have cmake || ! have ninja; then
            die_naming_requirements
        fi
        ;;
    esac
}

install_sanitizers() {
    # llvm-19 turns the addresses in a report into names.
    if [[ $debian ]]; then
        install_packages libclang-rt-19-dev llvm-19
    fi
}

assemble_syntax_highlighting() {
    local recipe=$root/packaging/debian12-syntax-highlighting
    local prefix=$PROOFDECK_DEV_CACHE/syntax-highlighting
    if ! cmp --silent "$recipe" "$prefix/recipe"; then
        say "Assembling KSyntaxHighlighting for Qt 6 in $prefix"
        if ((EUID == 0)) || have sudo; then
            refresh_package_lists
        fi
        "$recipe" "$prefix" >&2
        cp "$recipe" "$prefix/recipe"
    fi
    toolchain_options+=("-DCMAKE_PREFIX_PATH=$prefix")
}

die_naming_requirements() {
    die "only on Debian 12 and 13 is everything installed for you. Install these and try again:
  Clang 19 or later (chosen with CXX), CMake 3.25, Ninja, pkg-config, git, bubblewrap,
    Python 3.11
  Qt 6.4 or later with ICU, Svg and the SQLite driver, and its development files
  development files of KSyntaxHighlighting (KF6), QCoro and QtKeychain (both for Qt 6),
    OpenSSL, yaml-cpp, uchardet, and cmark-gfm with its extensions
  optionally ccache and the fonts Inter and JetBrains Mono"
}
