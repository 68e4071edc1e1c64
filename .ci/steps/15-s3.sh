# The tests of cold storage start a private SeaweedFS on loopback. Debian has no S3 server, so it comes from conda-forge.
if [[ ! -x $CI_TOOLS/weed ]]; then
	command -v micromamba >/dev/null || { echo "Install micromamba, with which this step fetches SeaweedFS." >&2; exit 1; }
	micromamba create --quiet --yes --prefix "$CI_TOOLS/seaweedfs" --override-channels --channel conda-forge 'seaweedfs=4.18'
	ln -sf seaweedfs/bin/weed "$CI_TOOLS/weed"
fi
