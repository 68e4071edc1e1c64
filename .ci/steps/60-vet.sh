in_modules go vet ./...

# No test runs on these systems, but the code has to compile there.
for system in darwin windows; do
	echo "compile for $system"
	GOOS=$system go build ./...
done
