# shellcheck shell=bash
# What the checks share: a cache of tools, and ways to fill it.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/moonnavkit

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

heading() {
    echo "== $* (at $SECONDS s)"
}

step() {
    heading "$@"
    "$@"
}

# Installs those of these Debian packages that are missing.
need_packages() {
    local package missing=()
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>&1) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    # Checks run side by side, and apt does not wait for its own lists or downloads.
    local turn=(flock /var/lib/apt)
    "${turn[@]}" apt-get -qq -o DPkg::Lock::Timeout=600 update
    DEBIAN_FRONTEND=noninteractive "${turn[@]}" apt-get -qq -o DPkg::Lock::Timeout=600 install -y \
        --no-install-recommends "${missing[@]}" >/dev/null
}

use_wine() {
    need_packages gcc-mingw-w64-x86-64-win32 wine wine64
    export WINEPREFIX=$cache/wine WINEDEBUG=-all
    wineboot --init
    x86_64-w64-mingw32-gcc -shared tests/c/wine_random.c -ladvapi32 \
        -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll"
}

# Puts a version of Rust first on the path, with its source and the standard libraries of any
# targets named.
use_rust() {
    local version=$1 target wanted=()
    shift
    local prefix=$cache/rust-$version
    [[ -d $prefix ]] || micromamba create -q -y -p "$prefix" -c conda-forge {rust,rust-src}="$version"
    for target; do
        [[ -d $prefix/lib/rustlib/$target ]] || wanted+=("rust-std-$target=$version")
    done
    ((${#wanted[@]} == 0)) || micromamba install -q -y -p "$prefix" -c conda-forge "${wanted[@]}"
    # The rest of the prefix is a C toolchain, which must not hide the system's.
    mkdir -p "$prefix/rust-only"
    ln -sf "$prefix"/bin/{cargo,rustc,rustdoc} "$prefix/rust-only"
    export PATH=$prefix/rust-only:$PATH
    export CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc
    hash -r
    [[ $(rustc --version) == "rustc $version "* ]] || fail "rustc is not $version"
}

use_the_oldest_rust() {
    use_rust "$(sed -n 's/^rust-version = "\(.*\)"/\1.0/p' Cargo.toml)" "$@"
}
