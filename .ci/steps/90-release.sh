# This machine's release archive, unpacked outside the checkout, runs the demo.
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
DIST=$folder scripts/release v0.0.0-ci "$(go env GOOS)/$(go env GOARCH)"
cd "$folder"
sha256sum --check ./*.sha256
tar -xzf ./*.tar.gz --strip-components 1
./jobledger version | grep -F 'jobledger v0.0.0-ci '
./jobledger demo --jobs 500 --listen 127.0.0.1:0 --exit
