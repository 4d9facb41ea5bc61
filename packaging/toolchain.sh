# shellcheck shell=bash disable=SC2154 # .ci/tools.sh and platforms.sh set the variables.
# Installs cross compilers, and names them in Cargo's variables, so that Cargo, CMake and maturin
# all link alike. Zig links for an old glibc, LLD for macOS, and MinGW for Windows.

# The oldest that the Godot addon builds with.
release_rust=1.94.0
python_tools=$cache/packaging

# Takes platforms.
use_cross_toolchain() {
    local target ready_made
    mapfile -t ready_made < <(targets_of "$@" | grep -v windows-gnu)
    need_packages build-essential cmake llvm python3-venv unzip zip
    [[ -x $python_tools/bin/pip ]] || python3 -m venv "$python_tools"
    "$python_tools/bin/pip" install --quiet --disable-pip-version-check -r packaging/requirements.txt
    use_rust "$release_rust" "${ready_made[@]}"
    PATH=$PATH:$(llvm-config --bindir)
    # Build scripts are linked with this too, and Cargo would rebuild them if it changed.
    link_with_zig x86_64-unknown-linux-gnu "x86_64-linux-gnu.$oldest_glibc"
    for target in $(targets_of "$@"); do
        case $target in
            aarch64-*-linux-gnu) link_with_zig "$target" "aarch64-linux-gnu.$oldest_glibc" ;;
            *-apple-darwin) link_with_lld "$target" ;;
            *-windows-gnu) link_with_mingw "$target" ;;
        esac
    done
}

set_linker() {
    local name=${1//-/_}
    export "CARGO_TARGET_${name^^}_LINKER=$2"
}

# Takes Rust's name for a target, and Zig's.
link_with_zig() {
    local linker=$python_tools/bin/$2-cc zig=("$python_tools"/lib/python*/site-packages/ziglang/zig)
    printf '#!/usr/bin/env bash\nPATH=%q:$%s exec %q %q %s "$@"\n' \
        "${zig[0]%/*}" PATH "$PWD/packaging/zig-link" "$python_tools/bin/cargo-zigbuild" "$2" >"$linker"
    chmod +x "$linker"
    set_linker "$1" "$linker"
}

# Zig's linker for macOS would export every symbol, so only its list of the system's is used.
link_with_lld() {
    local linker=$python_tools/bin/$1-cc sdk=$python_tools/MacOSX.sdk name
    need_packages clang
    mkdir -p "$sdk/usr/lib"
    # Rust asks for these, and uses nothing from them that is not in the first.
    for name in System c m iconv; do
        cp "$python_tools"/lib/python*/site-packages/ziglang/lib/libc/darwin/libSystem.tbd "$sdk/usr/lib/lib$name.tbd"
    done
    printf '#!/usr/bin/env bash\nexec clang --target=%s -isysroot %q -B %q -fuse-ld=lld "$@"\n' \
        "$1" "$sdk" "$(rustc --print target-libdir)/../bin/gcc-ld" >"$linker"
    chmod +x "$linker"
    set_linker "$1" "$linker"
    export SDKROOT=$sdk
}

link_with_mingw() {
    need_packages gcc-mingw-w64-x86-64-win32
    set_linker "$1" x86_64-w64-mingw32-gcc
    [[ -d $(rustc --print target-libdir --target "$1") ]] || build_standard_library "$1"
}

# conda-forge has none for MinGW. It is always optimised, since later releases are built with it.
build_standard_library() (
    crate=$(mktemp -d)
    trap 'rm -rf "$crate"' EXIT
    libraries=$(rustc --print target-libdir --target "$1")
    unset "${!CARGO_PROFILE_@}"
    cd "$crate" || exit
    cargo init --quiet --lib --vcs none --name empty
    RUSTC_BOOTSTRAP=1 RUSTFLAGS=-Cembed-bitcode=yes \
        cargo build --quiet --release --target-dir target --target "$1" -Zbuild-std=std,panic_abort
    mkdir lib
    find "target/$1/release/deps" -name '*.rlib' ! -name 'libempty-*' -exec cp -t lib {} +
    # The start-up objects are empty on x86-64.
    x86_64-w64-mingw32-gcc -c -x c /dev/null -o lib/rsbegin.o
    cp lib/{rsbegin,rsend}.o
    mkdir -p "${libraries%/*}"
    mv lib "$libraries"
)
