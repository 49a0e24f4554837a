#!/bin/sh
# Installs the system packages for venv, fonts, play or test, if it may. Otherwise it prints the
# line that does, and carries on: what needs a missing package says so itself.
set -u
[ "$(uname)" = Linux ] || exit 0

fonts="fonts-dejavu-core fonts-wqy-microhei"
play="libegl1 libgl1 libegl-mesa0 libgl1-mesa-dri libx11-6 $fonts"
case "$1" in
    venv) wanted="python3-venv" ;;
    fonts) wanted="$fonts" ;;
    play) wanted="$play libpulse0" ;;
    test) wanted="$play xvfb xauth xdotool" ;;
esac

if ! command -v apt-get >/dev/null; then
    echo "If something is missing, install your system's equivalents of Debian's: $wanted" >&2
    exit 0
fi
missing=""
for package in $wanted; do
    dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' ||
        missing="$missing $package"
done
[ -n "$missing" ] || exit 0

as_root=""
[ "$(id -u)" = 0 ] || as_root="sudo -n"
if $as_root true 2>/dev/null; then
    echo "Installing system packages:$missing"
    $as_root apt-get update -qq
    $as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq -y --no-install-recommends $missing >/dev/null && exit 0
fi
echo "Some system packages are missing. This installs them:" >&2
echo "    sudo apt-get update && sudo apt-get install -y$missing" >&2
