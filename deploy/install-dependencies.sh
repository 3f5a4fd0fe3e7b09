#!/bin/sh
# Installs the Debian packages that are missing from the named groups, and otherwise does nothing.
#
#     deploy/install-dependencies.sh [GROUP]...    by default, build
set -eu

packages_of() {
    case $1 in
    build)
        echo gcc g++ make libc6-dev libmicrohttpd-dev libgnutls28-dev libjansson-dev libuv1-dev \
            libjs-three libsqlite3-dev libpq-dev libssl-dev zlib1g-dev \
            libmpack-dev libmsgpack-dev nettle-dev liblz4-dev \
            libdraco-dev libmeshoptimizer-dev libzip-dev libpng-dev libexpat1-dev libzstd-dev \
            libunistring-dev
        ;;
    test) echo libcmocka-dev python3 python3-jsonschema python3-msgpack openssl sqlite3 curl ;;
    # Apart from the rest, because Debian starts the Prometheus server when it installs this.
    promtool) echo prometheus ;;
    lint) echo clang-format clang-tidy python3-flake8 python3-mypy shellcheck ;;
    browser) echo chromium-headless-shell curl ;;
    # Node.js often comes from elsewhere than Debian, whose packages would then clash with it.
    node) command -v npm >/dev/null || echo nodejs npm ;;
    go) command -v go >/dev/null || echo golang-go ;;
    wasm) echo make clang lld wasi-libc libclang-rt-dev-wasm32 libjansson-dev libmsgpack-dev ;;
    fuzz) echo clang libclang-rt-dev ;;
    bench) echo libode-dev libbullet-dev libfcl-dev libccd-dev libembree-dev ;;
    load) echo wrk nginx-light ;;
    cluster) echo postgresql haproxy ;;
    install) echo git pkgconf groff-base ;;
    # To compare the library with that of an earlier release, which is built out of git.
    release) echo git abigail-tools ;;
    image) echo buildah debootstrap iproute2 procps ;;
    deploy) echo docker-compose haproxy systemd python3-yaml ;;
    kubectl) echo kubernetes-client ;;
    *)
        echo "$0: there is no group '$1'; the top of this file lists them" >&2
        exit 2
        ;;
    esac
}

is_installed() {
    dpkg-query --show --showformat '${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed
}

as_root() {
    if [ "$(id -u)" -eq 0 ]; then
        "$@"
    else
        sudo "$@"
    fi
}

apt_get() {
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 "$@"
}

wanted=
for group in "${@:-build}"; do
    wanted="$wanted $(packages_of "$group")"
done

if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "This system has no apt, so nothing was installed. If the next step fails, install" >&2
    echo "its equivalents of these Debian packages:$wanted" >&2
    exit 0
fi

set --
for package in $wanted; do
    is_installed "$package" || set -- "$@" "$package"
done
if [ $# -eq 0 ]; then
    exit 0
fi

if [ "$(id -u)" -ne 0 ] && ! command -v sudo >/dev/null; then
    echo "Packages are missing, and there is no sudo. Run this as root, then try again:" >&2
    echo "    apt-get update && apt-get install $*" >&2
    exit 1
fi

echo "Installing $*"
apt_get update || echo "Could not refresh every package list; trying with those at hand." >&2
apt_get install --yes --no-install-recommends "$@"
