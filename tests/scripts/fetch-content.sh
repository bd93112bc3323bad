#!/usr/bin/env bash
# Builds the example with FetchContent, from a git repository made of the sources as they are now.
set -euxo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

git init --quiet --initial-branch=main repository
cp -r "$root"/{CMakeLists.txt,cmake,engine,store,schemas,tools,inspector} repository
git -C repository add .
git -C repository -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false commit --quiet -m sources

cmake -S "$root/docs/examples/embed" -B build -DBLACKJACK_GIT="file://$scratch/repository"
cmake --build build --parallel 2 >/dev/null
test "$(build/one_round)" = 'net -1'
test "$(build/record_and_verify | tail -n 1)" = verified
test -z "$(find build -name blackjack-inspector -o -name blackjack-tests)"
