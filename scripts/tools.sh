# shellcheck shell=bash
# Installs the programs that the other scripts lack. Source it.

readonly tools=${NOUGHTS_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/noughts}

say() { printf '%s: %s\n' "${0##*/}" "$*" >&2; }
fail() { say "$*"; exit 1; }
has() { command -v "$1" >/dev/null; }

# use_conda NAME PACKAGE...: puts packages from conda-forge on the PATH, and installs them the first time.
use_conda() {
    local prefix=$tools/$1
    shift
    if [[ ! -e $prefix/.complete ]]; then
        has micromamba || return 1
        say "installing $* from conda-forge"
        rm -rf "$prefix"
        micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2 || return 1
        touch "$prefix/.complete"
    fi
    PATH=$prefix/bin:$PATH
}

# use_apt PACKAGE...: installs Debian packages.
use_apt() {
    local as_root=(env DEBIAN_FRONTEND=noninteractive)
    has apt-get || return 1
    if ((EUID != 0)); then
        has sudo || return 1
        as_root=(sudo "${as_root[@]}")
    fi
    say "installing $* with apt-get"
    # One unreachable source fails the update, though the others may have the package.
    "${as_root[@]}" apt-get update -qq >&2 || true
    "${as_root[@]}" apt-get install -qq --yes --no-install-recommends "$@" >/dev/null
}

# macOS has a javac even without a JDK, which only says so.
works() { has "$1" && { [[ $1 != javac ]] || javac -version &>/dev/null; }; }

# need PROGRAM DEBIAN_PACKAGE CONDA_PACKAGE
need() {
    works "$1" || use_apt "$2" || use_conda "$3" "$3" || fail "can't install $1; put it on the PATH, and run this again"
}

need_rust() {
    has cargo || use_conda rust rust || fail "this needs Rust 1.89 or later; install it with rustup, and run this again"
}

# use_rust_targets TARGET...: puts on the PATH a compiler that has these targets.
use_rust_targets() {
    local version=1.96.0 target missing=() packages=()
    for target; do
        has rustc && [[ -d $(rustc --print target-libdir --target "$target") ]] || missing+=("$target")
        packages+=("rust-std-$target=$version")
    done
    ((${#missing[@]})) || return 0
    local name=rust-$version-$1
    [[ ! -e $tools/$name/.complete ]] && has rustup && rustup target add "${missing[@]}" && return
    use_conda "$name" "rust=$version" "${packages[@]}"
}

# need_crate PROGRAM CRATE VERSION: compiles a program, unless the PATH has exactly that version.
need_crate() {
    local root=$tools/$1-$3
    PATH=$root/bin:$PATH
    has "$1" && [[ $("$1" --version) == "$1 $3" ]] && return
    say "compiling $1 $3, once; this takes a few minutes"
    # Unoptimised, it compiles several times sooner and is quick enough on so small a project.
    # --debug is not enough, since a program's manifest may optimise its dependencies.
    local profile=(--debug --config profile.dev.debug=false --config 'profile.dev.package."*".opt-level=0')
    local install=(cargo install "$2" --version "$3" --bin "$1" --root "$root" "${profile[@]}" --quiet)
    # A registry's mirror may lack a version that the program's lock file names.
    "${install[@]}" --locked 2>/dev/null || "${install[@]}" ||
        fail "can't install $1; run 'cargo install $2 --version $3', and then this again"
    hash -r
}
