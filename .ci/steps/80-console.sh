# Vite needs Node.js 20.19 or later, which Debian 12 lacks. Its npm can fetch one.
command -v npm >/dev/null || apt_install npm
if ! node -e 'const [major, minor] = process.versions.node.split(".").map(Number); process.exit(+(major * 100 + minor < 2019))'; then
	npm install --prefix "$CI_TOOLS/node" --no-audit --no-fund node@22
	PATH=$CI_TOOLS/node/node_modules/.bin:$PATH
fi
[[ -n ${JOBLEDGER_TEST_CHROMIUM-} ]] || command -v chromium >/dev/null || apt_install chromium fonts-liberation

cd infra/console
npm ci --no-audit --no-fund --ignore-scripts

committed=$(mktemp -d)
trap 'rm -rf "$committed"' EXIT
cp -R dist src/api/generated.ts "$committed"
npm run generate
npm run build
if ! diff -q "$committed/generated.ts" src/api/generated.ts || ! diff -rq "$committed/dist" dist; then
	echo "The console's generated files were stale. They have been made anew: commit them." >&2
	exit 1
fi

npm run typecheck
npm run lint
npm test
