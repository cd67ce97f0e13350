# shellcheck shell=bash
# Sourced by ./play, ./test and .ci/run: installs what a Debian machine lacks, and says so.

BUILD_PACKAGES=(g++ pkg-config libudev-dev libasound2-dev)
WINDOW_PACKAGES=(libvulkan1 mesa-vulkan-drivers libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1)
TEST_PACKAGES=(xvfb xauth xdotool xclip umockdev imagemagick python3 procps fonts-wqy-microhei x11-xkb-utils x11-utils)
export BUILD_PACKAGES WINDOW_PACKAGES TEST_PACKAGES

install_missing() {
    if ! command -v apt-get >/dev/null; then
        if [ "$(uname)" = Linux ]; then
            echo "This is not Debian, so nothing is installed. Hairpin needs what these packages hold: $*" >&2
        fi
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    echo "Installing: ${missing[*]}" >&2
    ${as_root[@]+"${as_root[@]}"} apt-get update -qq >&2
    ${as_root[@]+"${as_root[@]}"} env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

build() {
    if ! command -v cargo >/dev/null; then
        echo "Rust is missing. Install it from https://rustup.rs, then run this again." >&2
        exit 1
    fi
    [ -d "${CARGO_TARGET_DIR:-target}/release" ] || echo "The first build compiles PhysX, and takes about ten minutes on two cores." >&2
    # Always the whole workspace in one profile: any other choice of features would build PhysX again.
    cargo build --release --workspace --locked
}
