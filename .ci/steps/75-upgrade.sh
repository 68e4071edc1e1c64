# Builds the last release from git's history, which takes a minute, and upgrades an installation of it.
go test -count=1 -timeout 15m -run TestAnInstallationOfTheLastRelease ./tests/compat -upgrade
