# The GraphQL ecosystem's own audit, clients and code generator, against a running node.
# They need Node.js 20 or later, which Debian 12 lacks. Its npm can fetch one.
command -v npm >/dev/null || apt_install npm
if ! node -e 'process.exit(+(parseInt(process.versions.node) < 20))'; then
	npm install --prefix "$CI_TOOLS/node" --no-audit --no-fund node@22
	PATH=$CI_TOOLS/node/node_modules/.bin:$PATH
fi

cd graphql/clients
npm ci --no-audit --no-fund --ignore-scripts
npm test
