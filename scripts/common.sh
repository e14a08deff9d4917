# Sourced by every set-up script. They print a result on stdout and all else on stderr.
# shellcheck shell=bash

set -euo pipefail
shopt -s inherit_errexit
unset CDPATH

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
CACHE=${CAPUCHIN_CACHE:-${XDG_CACHE_HOME:-${HOME:-$ROOT/build}/.cache}/capuchin}
[[ $CACHE == /* ]] || CACHE=$PWD/$CACHE

say() {
  printf 'capuchin: %s\n' "$*" >&2
}

# Ends the script with the program's code for "no verdict". Further arguments are lines of advice.
fail() {
  say "$1"
  shift
  (($# == 0)) || printf '  %s\n' "$@" >&2
  exit 3
}

have() {
  command -v "$1" >/dev/null
}

build_jobs() {
  echo "${CAPUCHIN_BUILD_JOBS:-$(nproc)}"
}

# Prints a short hash of standard input.
digest() {
  sha256sum | cut -c1-16
}

# Maven and Gradle read their own settings, but not the variables that tell other programs of a proxy.
java_proxy_options() {
  local scheme proxy=${https_proxy:-${HTTPS_PROXY:-}} direct=${no_proxy:-${NO_PROXY:-}}
  [[ $proxy =~ ^(http://)?([^/:@]+):([0-9]+)/?$ ]] || return 0
  for scheme in http https; do
    printf '%s\n' "-D$scheme.proxyHost=${BASH_REMATCH[2]}" "-D$scheme.proxyPort=${BASH_REMATCH[3]}"
  done
  direct=,${direct// /}
  direct=${direct//,./,*.}
  direct=${direct#,}
  [[ -z $direct ]] || echo "-Dhttp.nonProxyHosts=${direct//,/|}"
}

# An installed copy has the program ready and is read-only, so its runtime is built in the cache.
is_installed() {
  [[ -x $ROOT/bin/capuchin ]]
}

# shellcheck disable=SC2034 # for the scripts that source this
if is_installed; then
  BUILD=$CACHE/installed-$(digest <<<"$ROOT") PROGRAM=$ROOT/bin/capuchin NEEDS=run
else
  BUILD=$ROOT/build PROGRAM=$ROOT/build/bin/capuchin NEEDS=product
fi

require_supported_platform() {
  case $MACHTYPE in
    x86_64-* | *-darwin*) ;;
    *) fail "Android's native code is not built for $MACHTYPE; use an x86_64 machine" ;;
  esac
}

# Holds the lock FILE until this shell and its children have ended, however they end.
lock() {
  local file=$1 purpose=$2
  { mkdir -p "$(dirname "$file")" && exec 9>>"$file"; } || fail "cannot write to $(dirname "$file")"
  flock --nonblock 9 || {
    say "waiting for another run that is $purpose"
    flock 9
  }
}
