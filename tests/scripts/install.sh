#!/usr/bin/env bash
# install.sh BUILD_FOLDER: installs a build somewhere else, then uses it there as a player and as a library's user.
set -euxo pipefail
build=$1
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

cmake --install "$build" --prefix "$scratch/first"
mv first prefix
bin=$scratch/prefix/bin
"$bin/blackjack" play --strategy dealer --rounds 3
"$bin/blackjack" verify
test -f prefix/share/blackjack/schemas/log-line.schema.json
test -f prefix/share/man/man6/blackjack.6
if grep -rlF "$root" prefix --include='*.cmake' --include='*.hpp' --include='*.desktop'; then exit 1; fi

completions() {
  PATH=$bin:$PATH bash -c 'source prefix/share/bash-completion/completions/blackjack
    COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)); "_${1//-/_}"; echo "${COMPREPLY[*]}"' - "$@"
}
test "$(completions blackjack ver)" = verify
test "$(completions blackjack play --str)" = --strategy
test "$(completions blackjack play --house-)" = --house-key
test "$(completions blackjack play --rules ca)" = casino
test "$(completions blackjack play --table eu)" = european
test "$(completions blackjack-server --lis)" = --listen

# The unit's own command, with its folders here and on any port.
unit=$scratch/prefix/lib/systemd/system/blackjack-server.service
mkdir -p state/blackjack
read -ra command < <(sed -n "s|^ExecStart=||p" "$unit" | sed "s|%S|$scratch/state|; s|\$FLAGS|--listen 127.0.0.1:0|")
exec {output}< <(PATH=$bin:$PATH XDG_STATE_HOME=$scratch/notes exec "${command[@]}")
server=$!
trap 'kill "$server" 2>/dev/null || true; rm -rf "$scratch"' EXIT
read -r _ _ url <&"$output"
XDG_STATE_HOME=$scratch/player "$bin/blackjack" play --at "$url" --db served.db --strategy basic
kill "$server"
wait "$server"
trap 'rm -rf "$scratch"' EXIT
"$bin/blackjack" diff served.db:1 state/blackjack/blackjack.db:1

printf '%s\0' prefix/include/blackjack/*.hpp |
  xargs -0 -I {} -P "$(nproc)" "${CXX:-c++}" -std=c++20 -fsyntax-only -I prefix/include -include {} -x c++ /dev/null

# Private headers are named from the project's root, which is on the libraries' include path and not on the programs'.
files_that_see_root() { grep -F -- "-I$root " "$build/compile_commands.json" | grep -cF -- "-c $root/$1/" || true; }
test "$(files_that_see_root store)" -gt 0
test "$(files_that_see_root tools)" -eq 0
test "$(files_that_see_root inspector)" -eq 0

cp -r "$root/docs/examples/embed" embed
cmake -S embed -B with-store -DCMAKE_PREFIX_PATH="$scratch/prefix"
cmake --build with-store
test "$(with-store/one_round)" = 'net -1'
test "$(with-store/record_and_verify | tail -n 1)" = verified
"$bin/blackjack" verify --db example.db
house=$("$bin/blackjack" keygen house.pem)
echo 'my seed' | with-store/fair_house >shown.jsonl
test "$("$bin/blackjack" verify shown.jsonl --house "$house" | tail -n 1)" = Verified.
"$bin/blackjack" diff shown.jsonl example.db
if ldd with-store/one_round | grep -iE 'sqlite|libGL'; then exit 1; fi

cmake -S embed -B without-sqlite -DCMAKE_PREFIX_PATH="$scratch/prefix" -DCMAKE_DISABLE_FIND_PACKAGE_SQLite3=ON
cmake --build without-sqlite --target one_round

# A .deb is only meaningful for a build against Debian's own libraries.
if [[ -x $bin/blackjack-inspector && -z ${CONDA_PREFIX:-} ]] && command -v dpkg-shlibdeps; then
  cpack --config "$build/CPackConfig.cmake" -B package
  depends=$(dpkg-deb --field package/*.deb Depends)
  for library in libsqlite3 libssl libcurl libglfw3 fonts-inter; do [[ $depends == *$library* ]]; done
  dpkg-deb --extract package/*.deb unpacked
  unpacked/usr/bin/blackjack verify
  unpacked/usr/bin/blackjack-inspector --version
  unpacked/usr/bin/blackjack-server --version
  test -f unpacked/usr/lib/systemd/system/blackjack-server.service
  test -f unpacked/usr/share/applications/blackjack-inspector.desktop
  grep -q '^Copyright' unpacked/usr/share/doc/blackjack/copyright
  for page in blackjack blackjack-server blackjack-inspector; do zcmp "unpacked/usr/share/man/man6/$page.6.gz" "$root/docs/blackjack.6"; done
  test ! -e unpacked/usr/share/man/man6/blackjack.6
fi
