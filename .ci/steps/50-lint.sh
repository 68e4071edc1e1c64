version=2.15.0
if [[ $(golangci-lint version --short 2>/dev/null) != "$version" ]]; then
	GOBIN=$CI_TOOLS go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$version"
fi
in_modules golangci-lint run --allow-serial-runners ./...
