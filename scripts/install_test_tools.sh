#!/usr/bin/env bash
# The tests' two independent oracles that pip cannot install: a browser, and what Perl ROUGE needs.
set -u
missing=()
command -v chromium chromium-browser google-chrome >/dev/null || missing+=(chromium)
perl -MXML::Parser -MDB_File -e 1 2>/dev/null || missing+=(libxml-parser-perl)
[ ${#missing[@]} -eq 0 ] && exit 0

as_root=()
[ "$(id -u)" -eq 0 ] || as_root=(sudo -n)
if command -v apt-get >/dev/null && "${as_root[@]}" apt-get update -qq; then
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null && exit 0
fi
echo "Could not install ${missing[*]}; the tests that need them will be skipped." >&2
