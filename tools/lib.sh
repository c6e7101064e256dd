# Shared by the scripts in tools/: paths, packages, Wine and a private display.
# shellcheck shell=bash

# Debian's Wine has no preloader, so about one start in 7,000 finds its heap on the page that Windows fixes for shared
# data, and exits with 1. Without address randomisation none does. Some containers do not allow turning that off.
if ((!(0x$(</proc/self/personality) & 0x40000))) && setarch -R true 2>/dev/null; then
    exec setarch -R "$BASH" "$0" "$@"
fi

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build

export WINEPREFIX=${FLIP_WINEPREFIX:-$build/wine}
export WINEDEBUG=${WINEDEBUG:--all}
export WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe="
export LC_ALL=C.UTF-8 # Wine takes file names in the locale's encoding
# Debian's `wine` wrapper prints a notice about 32-bit support on every start.
export WINE=${WINE:-/usr/lib/wine/wine64} WINESERVER=${WINESERVER:-/usr/lib/wine/wineserver64}

die() {
    echo "${0##*/}: $*" >&2
    exit 1
}

# Installs those of the Debian packages that are absent.
need_packages() {
    local package missing=() sudo=()
    command -v dpkg-query >/dev/null || die "this is not Debian; it needs the equivalents of: $*"
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || sudo=(sudo)
    echo "Installing ${missing[*]}" >&2
    # An unrelated repository that does not answer fails the update, and should not stop the install.
    "${sudo[@]}" apt-get update -qq >&2 || true
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" \
        >/dev/null || die "cannot install these packages, which takes root or sudo: ${missing[*]}"
}

# Installs a conda-forge package in build/conda/NAME. Fails where there is no micromamba.
need_conda() {
    [[ -d $build/conda/$1/conda-meta ]] && return
    command -v micromamba >/dev/null && micromamba create -y -q -p "$build/conda/$1" -c conda-forge "$@" >&2
}

wine_run() { "$WINE" "$@"; }

# Starts a private X server and a lasting wineserver on it. Both end with this script. The prefix is locked meanwhile,
# because a wineserver serves one display.
start_display() {
    local number
    mkdir -p "$WINEPREFIX"
    exec {prefix_lock}>"$WINEPREFIX.lock"
    flock "$prefix_lock"
    timeout 20 "$WINESERVER" -w || die "a Wine program is still running in $WINEPREFIX: close it first"
    exec {announce}< <(exec Xvfb -displayfd 1 -screen 0 1920x1200x24 -nolisten tcp -noreset 2>/dev/null {prefix_lock}>&-)
    display_pid=$!
    read -r -u "$announce" number || die "Xvfb did not start"
    export DISPLAY=:$number
    trap stop_display EXIT
    "$WINESERVER" -p {prefix_lock}>&-
    # The first program starts Wine's services, which would keep its output open.
    wine_run wineboot </dev/null >/dev/null 2>&1 {prefix_lock}>&-
}

stop_display() {
    "$WINESERVER" -k 2>/dev/null || true
    "$WINESERVER" -w
    kill "$display_pid" 2>/dev/null || true
    exec {prefix_lock}>&-
    trap - EXIT
}
