#!/bin/sh
# Installs whichever of the Debian or Ubuntu packages for building and testing are missing.
set -eu

# A linker and SDL2 to build; a virtual display and a typist for the window's tests.
packages="gcc libc6-dev pkg-config libsdl2-dev xvfb xdotool"

if ! command -v apt-get >/dev/null; then
    echo "setup.sh: this system has no apt-get; README.md names the packages to install" >&2
    exit 1
fi

missing=""
for package in $packages; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
        missing="$missing $package"
done

if [ -n "$missing" ]; then
    as_root=""
    if [ "$(id -u)" -ne 0 ]; then
        if ! command -v sudo >/dev/null; then
            echo "setup.sh: there is no sudo; as root, run: apt-get install$missing" >&2
            exit 1
        fi
        as_root="sudo"
    fi
    $as_root apt-get update
    # shellcheck disable=SC2086 # One argument for each package.
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $missing
fi

command -v cargo >/dev/null || echo "setup.sh: now install Rust 1.93 or later, with rustup" >&2
