#!/bin/sh
# Makes a minimal Debian as a tar file, to stand in for debian:bookworm-slim where no registry is
# at hand. It comes from the mirror that this machine's apt uses.
#
#     tests/image/make-base.sh FILE
set -eu

archive=$1
# shellcheck disable=SC2016 # apt expands this, not the shell
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -n 1)

mkdir -p "$(dirname "$archive")"
work=$(mktemp -d "$archive.XXXXXX")
trap 'rm -rf --one-file-system "$work"' EXIT

echo "Making $archive, which later runs reuse"
debootstrap --variant=minbase bookworm "$work/root" ${mirror:+"$mirror"} >"$work/log" ||
    { cat "$work/log" >&2 && exit 1; }
tar --create --file "$work/base.tar" --directory "$work/root" \
    --exclude './var/cache/apt/archives/*.deb' --exclude './var/lib/apt/lists/*_*' .
mv "$work/base.tar" "$archive"
