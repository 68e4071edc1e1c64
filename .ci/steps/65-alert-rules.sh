# Prometheus's own promtool checks the shipped alert rules, and runs their tests.
# Its package is unpacked and not installed, since installing it would start a server.
if [[ ! -x $CI_TOOLS/promtool ]]; then
	folder=$(mktemp -d)
	trap 'rm -rf "$folder"' EXIT
	chmod 755 "$folder"
	as_root=()
	((EUID == 0)) || as_root=(sudo)
	"${as_root[@]}" apt-get -qq update
	(cd "$folder" && apt-get -qq download prometheus && dpkg-deb --extract ./*.deb root)
	install "$folder/root/usr/bin/promtool" "$CI_TOOLS"
fi

cd examples/monitoring
promtool check rules --lint-fatal rules.yaml
promtool test rules rules_test.yaml

# A rule without a case that fires would pass whatever its expression is.
sed -n 's/.*- alert: //p' rules.yaml | while read -r alert; do
	grep -A1 "alertname: $alert\$" rules_test.yaml | grep -q 'exp_alerts:$' || {
		echo "rules_test.yaml has no case in which $alert fires" >&2
		exit 1
	}
done
