#!/usr/bin/env bash
# Tests ./run on a machine of stand-ins: it has no conda tool, and a local server has a micromamba that only takes notes.
set -euo pipefail
trap 'echo "Line $LINENO failed. ./run said:" && cat output calls' ERR
source_folder=$(dirname "$(dirname "$(realpath "$0")")")
scratch=$(realpath "$(mktemp -d)")
trap 'jobs -p | xargs -r kill; rm -rf "$scratch"' EXIT
cd "$scratch"
mkdir "a clone" tools served
cp -r "$source_folder"/{run,setup,environment.yml} "a clone"
for tool in awk bash cat chmod curl dirname grep ln ls mkdir mktemp mv nproc paste realpath rm sed sha256sum sort touch \
  tr uname xargs echo; do ln -s "$(type -P $tool)" tools; done

# One script plays every part, by the name that it is called with.
cat >served/micromamba <<'END'
#!/usr/bin/env bash
set -eu
echo "${0##*/} $* " >>"$HOME/calls"
case ${0##*/} in
  micromamba)
    [[ ! -e $HOME/offline ]]
    mkdir -p "$4"/{bin,conda-meta}
    touch "$4/conda-meta/gcc-1.json"
    for tool in cmake ninja cpack ffmpeg; do ln -sf "$0" "$4/bin/$tool"; done ;;
  cmake)
    mkdir -p "$4"
    touch "$4"/{build.ninja,CMakeCache.txt}
    ln -sf "$0" "$4/fieldscope"
    for word; do
      [[ $word == -D* ]] || continue
      word=${word#-D}
      sed -i "/^${word%%=*}:/d" "$4/CMakeCache.txt"
      echo "${word/=/:STRING=}" >>"$4/CMakeCache.txt"
    done ;;
  fieldscope) [[ ${1:-} != video ]] || "$FIELDSCOPE_FFMPEG" -i frames 2>/dev/null ;;
esac
END
cat >tools/nvidia-smi <<'END'
#!/usr/bin/env bash
cat "$HOME/cards" || { echo "No devices were found" && exit 6; }
END
chmod +x tools/nvidia-smi

mkfifo banner
python3 -u -m http.server --bind 127.0.0.1 --directory served 0 >banner 2>/dev/null &
exec 3<banner
read -r _ _ _ _ _ port _ <&3

run() {
  : >calls
  env -i HOME="$scratch" PATH="$scratch/tools" FIELDSCOPE_MICROMAMBA_URL="http://127.0.0.1:$port/micromamba" \
    CUDAARCHS="${archs:-}" "a clone/run" "$@" >output 2>&1
}
refused() { ! run && grep -q "$1" output; }
called() { grep -q -- "$1" calls; }
never() { ! grep -qE -- "$1" calls; }

# A download that cannot be checked is neither run nor kept.
refused 'Cannot fetch micromamba'
for checksum in '' "$(sha256sum </dev/null)"; do
  echo "$checksum" >served/micromamba.sha256
  refused 'does not match its published checksum'
  never .
  [[ -z $(ls .cache/fieldscope/micromamba/bin) ]]
done
sha256sum served/micromamba | cut -d ' ' -f 1 | tr -d '\n' >served/micromamba.sha256

# A failed installation is tried again, with the micromamba that is now there.
touch offline
refused 'Installing into'
never cmake.-S
rm offline served/micromamba

# With no card, only what running needs.
run --plot 'x = y'
called '^micromamba create .* imgui=1.92 '
never 'cuda-|cufft|ffmpeg|gtest|clang'
called '-DFIELDSCOPE_CUDA=OFF -DFIELDSCOPE_TESTS=OFF'
called '^fieldscope --plot x = y $'
run
never '^(micromamba|cmake)'
[[ ! -s output ]]

# A card that CUDA cannot use, and then two that it can.
echo '8.6, 510.47.03' >cards
run
never '^(micromamba|cmake)'
grep -q 'driver 525' output
printf '8.6, 535.216.01\n6.1, 535.216.01\n8.6, 535.216.01\n' >cards
run
called '^micromamba install .* cuda-nvcc .* imgui=1.92 '
called '-DFIELDSCOPE_CUDA=ON -DCMAKE_CUDA_ARCHITECTURES=61;86 '
echo '14.0, 700.1' >cards
run
called 'ARCHITECTURES=120 '

# A driver that is down for a while costs no build, and CUDAARCHS needs no card.
rm cards
run
never '^(micromamba|cmake)'
archs=90-real run
called 'ARCHITECTURES=90-real '
archs=none run
called 'FIELDSCOPE_CUDA=OFF'
run archive
called 'ARCHITECTURES=every '
grep -q '^FIELDSCOPE_AVX2:STRING=OFF' 'a clone/build/CMakeCache.txt'
called '^cpack '

# ffmpeg comes with the first video.
run video
called '^micromamba install .* ffmpeg '
called '^ffmpeg -i frames'
grep -q 'Installing into .*: ffmpeg$' output

# A package that has been replaced starts the build afresh.
mv .cache/fieldscope/env/conda-meta/gcc-{1,2}.json
run
called '^cmake .* -G Ninja'
