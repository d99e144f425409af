# shellcheck shell=bash
# Makes a Debian that has nothing but what it is given. Needs common.sh.

# make_clean_root 12|13 FOLDER PACKAGE,...
make_clean_root() {
    local suites=([12]=bookworm [13]=trixie)
    ((EUID == 0)) || die "debootstrap needs root"
    have debootstrap || die "debootstrap is not installed"
    say "Making Debian $1 in $2"
    env -u TMPDIR debootstrap --variant=minbase --include="$3" "${suites[$1]}" "$2" > /dev/null
}
