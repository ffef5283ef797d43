#!/usr/bin/env bash
# What the tests need and pip cannot install: a browser, and what Perl ROUGE needs.
# With --slow, also Firefox, Slurm, llama.cpp and the program for network namespaces.
set -u
missing=()
command -v chromium chromium-browser google-chrome >/dev/null || missing+=(chromium)
perl -MXML::Parser -MDB_File -e 1 2>/dev/null || missing+=(libxml-parser-perl)
if [ "${1:-}" = --slow ]; then
  PATH=$PATH:/usr/sbin
  command -v firefox-esr firefox >/dev/null || missing+=(firefox-esr)
  command -v munged >/dev/null || missing+=(munge)
  command -v slurmctld >/dev/null || missing+=(slurm-wlm)
  command -v ip >/dev/null || missing+=(iproute2)
  # The tests look for it in the virtual environment.
  llama=$(dirname "$0")/../.venv/llama.cpp
  PATH=$PATH:$llama/bin command -v llama-server >/dev/null ||
    micromamba create -qy -p "$(realpath -m "$llama")" --override-channels -c conda-forge \
      'llama.cpp[version=">=9222",build="cpu*"]' &>/dev/null ||
    echo "Could not install llama.cpp with micromamba; the test that needs it will be skipped." >&2
fi
[ ${#missing[@]} -eq 0 ] && exit 0

as_root=()
[ "$(id -u)" -eq 0 ] || as_root=(sudo -n)
command -v apt-get >/dev/null && "${as_root[@]}" apt-get update -qq
# One at a time, since a system may lack one of them.
for package in "${missing[@]}"; do
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$package" &>/dev/null ||
    echo "Could not install $package; the tests that need it will be skipped." >&2
done
