#!/bin/sh
# Names the Debian packages that hold the libraries which a program links.
#
#     deploy/package/run-time-packages.sh PROGRAM
set -eu

headers=$(objdump --private-headers "$1")
for library in $(echo "$headers" | awk '$1 == "NEEDED" { print $2 }'); do
    owner=$(dpkg-query --search "*-linux-*/$library")
    echo "${owner%%:*}"
done
