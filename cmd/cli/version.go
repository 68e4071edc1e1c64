package cli

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
)

func versionCommand(env *command.Env) *cobra.Command {
	return env.JSONFlag(&cobra.Command{
		Use:     "version",
		Short:   "Print the version",
		Example: "  jobledger version",
		Args:    command.Arguments(),
		RunE: func(*cobra.Command, []string) error {
			about := map[string]string{"version": version(), "go": runtime.Version(), "os": runtime.GOOS, "arch": runtime.GOARCH}
			return env.Print(about, fmt.Sprintf("jobledger %s %s %s/%s", version(), runtime.Version(), runtime.GOOS, runtime.GOARCH))
		},
	})
}

// stampedVersion is set by the linker in a release build.
var stampedVersion string

// version is that of the Jobledger module, also when another program embeds it.
func version() string {
	const module, unknown = "github.com/jobledger/jobledger", "(devel)"
	if stampedVersion != "" {
		return stampedVersion
	}
	build, ok := debug.ReadBuildInfo()
	if !ok {
		return unknown
	}
	for _, m := range append(build.Deps, &build.Main) {
		if m.Path == module {
			return cmp.Or(m.Version, unknown)
		}
	}
	return unknown
}
