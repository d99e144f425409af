# shellcheck shell=bash
# Configures and builds. Sourcing this file brings in the rest of this folder.

library_folder=$(dirname "${BASH_SOURCE[0]}")
# shellcheck source=packaging/lib/common.sh
. "$library_folder/common.sh"
. "$root/packaging/lib/packages.sh"
. "$root/packaging/lib/toolchain.sh"
. "$root/packaging/lib/server.sh"
. "$root/packaging/lib/agents.sh"

# configure app|test|sanitize|fuzz: prepares that kind's folder and sets build_folder to it.
configure() {
    # Unity builds are the quickest from nothing.
    local options=(
        -G Ninja -S "$root" "${toolchain_options[@]}"
        -DCMAKE_UNITY_BUILD=ON "-DPROOFDECK_WERROR=${PROOFDECK_WERROR:-OFF}"
    )
    local optimised=(-DCMAKE_BUILD_TYPE=Release "-DCMAKE_CXX_FLAGS_RELEASE=-O2 -DNDEBUG")
    case $1 in
    app)
        build_folder=$root/build
        options+=("${optimised[@]}" -DBUILD_TESTING=OFF)
        ;;
    test)
        build_folder=$root/build-test
        options+=("${optimised[@]}" -DBUILD_TESTING=ON)
        ;;
    sanitize)
        build_folder=$root/build-sanitize
        options+=(-DCMAKE_BUILD_TYPE=Debug "-DCMAKE_CXX_FLAGS_DEBUG=-O0 -g1"
            -DBUILD_TESTING=ON -DPROOFDECK_SANITIZE=ON)
        ;;
    fuzz)
        build_folder=$root/build-fuzz
        options+=(-DCMAKE_BUILD_TYPE=Debug "-DCMAKE_CXX_FLAGS_DEBUG=-O1 -g1"
            -DBUILD_TESTING=ON -DPROOFDECK_SANITIZE=ON -DPROOFDECK_FUZZ=ON)
        ;;
    esac

    # Ninja notices changed CMake files by itself; only other options call for a fresh start.
    local record=$build_folder/configured-with wanted="${CXX:-} ${options[*]}"
    if [[ -f $record && $(< "$record") == "$wanted" ]]; then
        return
    fi
    say "Configuring $build_folder"
    rm -f "$record"
    if ! cmake --fresh --log-level=NOTICE -B "$build_folder" "${options[@]}" >&2; then
        [[ $debian ]] || die_naming_requirements
        die "CMake could not configure $build_folder"
    fi
    echo "$wanted" > "$record"
}

# build TARGET...: in the folder configured last.
build() {
    cmake --build "$build_folder" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" \
        --target "$@" >&2
}
