# shellcheck shell=bash
# Provides the compiler and the libraries. Needs common.sh and packages.sh.

# What CMake must be told to find them.
toolchain_options=()
chosen_compiler=${CXX:-}

install_toolchain() {
    local packages=(
        bubblewrap ca-certificates cmake git ninja-build pkg-config python3 universal-ctags
        qt6-base-dev qt6-l10n-tools qt6-qpa-plugins qt6-svg-dev qt6-wayland libqt6sql6-sqlite
        qcoro-qt6-dev qtkeychain-qt6-dev libyaml-cpp-dev libssl-dev
        libcmark-gfm-dev libcmark-gfm-extensions-dev libgumbo-dev libuchardet-dev
        golang-github-yuin-goldmark-emoji-dev
        fonts-inter fonts-jetbrains-mono fonts-noto-color-emoji
    )
    case $debian in
    12)
        install_packages "${packages[@]}"
        use_clang # Its GCC 12 miscompiles coroutines.
        assemble_syntax_highlighting
        ;;
    13)
        install_packages "${packages[@]}" g++ libkf6syntaxhighlighting-dev qt6-svg-plugins
        ;;
    *)
        if ! have cmake || ! have ninja; then
            die_naming_requirements
        fi
        ;;
    esac
}

# Unless CXX names another compiler.
use_clang() {
    if [[ ! $chosen_compiler && ${CXX:-} != clang++-19 ]]; then
        install_packages clang-19 lld-19
        export CXX=clang++-19
        toolchain_options+=(-DCMAKE_EXE_LINKER_FLAGS=-fuse-ld=lld)
    fi
}

install_sanitizers() {
    if [[ $debian ]]; then
        use_clang
        # llvm-19 turns the addresses in a report into names.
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
  GCC 14 or Clang 19, or later (chosen with CXX)
  CMake 3.25, Ninja, pkg-config, git, bubblewrap, universal-ctags and Python 3.11
  Qt 6.4 or later with ICU, Svg, the SQLite driver and lrelease, and its development files
  development files of KSyntaxHighlighting (KF6), QCoro and QtKeychain (both for Qt 6),
    OpenSSL, yaml-cpp, uchardet, gumbo, and cmark-gfm with its extensions
  the source of goldmark-emoji, for its table of emoji
  optionally the fonts Inter and JetBrains Mono"
}
