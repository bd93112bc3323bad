#!/usr/bin/env bash
# lint-web.sh BUILD_FOLDER: the formatter's check, the linter and the type checker, over all the JavaScript.
set -euo pipefail
export NODE_PATH=$1/tests/web/node_modules
export PATH=$NODE_PATH/.bin:$PATH
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

pages=(store/checker store/report/assets tools/web)
prettier --check --log-level warn '{store,tools,tests}/**/*.{mjs,cjs,css,ts}'
eslint --config tests/web/eslint.config.cjs "${pages[@]}" tests/web docs/examples/conform

check_types() { tsc --allowJs --checkJs --noEmit --strict --target es2022 --typeRoots none "$@"; }
mapfile -t sources < <(find "${pages[@]}" -name '*.mjs' -o -name '*.d.ts')
check_types --module preserve --baseUrl "$1/tools/web/node_modules" "${sources[@]}"
check_types --module commonjs docs/examples/conform/*.js tests/scripts/node.d.ts
