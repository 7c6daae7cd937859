#!/usr/bin/env bash
# Installs, moves the tree, and checks that the program loads nothing but its own libraries and the system's.
# Usage: install_test.sh CMAKE BUILD_FOLDER HAS_CUDA
set -euo pipefail
scratch=$(realpath "$(mktemp -d)")
trap 'jobs -p | xargs -r kill; rm -rf "$scratch"' EXIT
"$1" --install "$2" --prefix "$scratch/first" >/dev/null
cd "$scratch"
mv first "moved here"

mkfifo number
Xvfb -displayfd 3 -nolisten tcp 3>number &
read -r display <number
installed() { env -i DISPLAY=":$display" LD_DEBUG=libs LD_DEBUG_OUTPUT=loaded "moved here/bin/fieldscope" "$@"; }

installed --backend cpu --plot 'x^2 + y^2 = 4' --size 640x400 --screenshot window.png
installed devices >devices.txt
[[ -s window.png && -s "moved here/share/applications/fieldscope.desktop" ]]
[[ $3 == OFF ]] || grep 'nvrtc: compiles formulas' devices.txt

sed -n 's/.*calling init: //p' loaded.* >libraries.txt
grep -q "^$scratch/moved here/.*libmpfr" libraries.txt
if grep -Ev "^($scratch/moved here/|(/usr)?/lib)" libraries.txt; then exit 1; fi
