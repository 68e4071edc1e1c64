# The race detector needs a C compiler.
command -v gcc >/dev/null || apt_install gcc libc6-dev
# Under it the tests are bound by the CPU, so no more run at once than there are cores.
in_modules go test -race -parallel "$(nproc)" -count=1 -timeout 40m ./...
