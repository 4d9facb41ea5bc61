# shellcheck shell=bash disable=SC2034 # The scripts beside this one read its variables.
# The platforms that a release has binaries for, and what their files are called.

all_platforms=(linux-x86_64 linux-arm64 macos windows-x86_64)
oldest_glibc=2.17
version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)

declare -A rust_targets=(
    [linux-x86_64]=x86_64-unknown-linux-gnu
    [linux-arm64]=aarch64-unknown-linux-gnu
    [macos]='x86_64-apple-darwin aarch64-apple-darwin'
    [windows-x86_64]=x86_64-pc-windows-gnu
)

declare -A c_archives=(
    [linux-x86_64]=moonnavkit-$version-x86_64-unknown-linux-gnu.tar.gz
    [linux-arm64]=moonnavkit-$version-aarch64-unknown-linux-gnu.tar.gz
    [macos]=moonnavkit-$version-universal-apple-darwin.tar.gz
    [windows-x86_64]=moonnavkit-$version-x86_64-pc-windows-gnu.zip
)
godot_addon=moonnavkit-godot-$version.zip
unity_package=com.moonnavkit.flowfields-$version.tgz
web_package=moonnavkit-$version.tgz

require_platform() {
    [[ " ${all_platforms[*]} " == *" $1 "* ]] || fail "'$1' is none of the platforms: ${all_platforms[*]}"
}

# Prints the Rust targets of the platforms named, one to a line.
targets_of() {
    local platform
    for platform; do
        tr ' ' '\n' <<<"${rust_targets[$platform]}"
    done
}

# Takes a platform and a library's bare name.
shared_library_name() {
    case $1 in
        linux-*) echo "lib$2.so" ;;
        macos) echo "lib$2.dylib" ;;
        windows-*) echo "$2.dll" ;;
    esac
}

# Takes a file of the release and a new folder.
unpack() {
    mkdir -p "$2"
    case $1 in
        *.zip | *.whl) unzip -q "$1" -d "$2" ;;
        *) tar -xf "$1" -C "$2" ;;
    esac
}
