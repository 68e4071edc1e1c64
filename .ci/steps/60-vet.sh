in_modules go vet ./...

echo "tested: $(go env GOOS)/$(go env GOARCH)"
for system in darwin windows; do
	echo "only compiled, never run: $system"
	GOOS=$system go build ./...
done
