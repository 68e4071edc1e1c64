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
	return &cobra.Command{
		Use:     "version",
		Short:   "Print the version",
		Example: "  jobledger version",
		Args:    command.Arguments(),
		RunE: func(*cobra.Command, []string) error {
			_, err := fmt.Fprintf(env.Stdout, "jobledger %s %s %s/%s\n", version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
			return err
		},
	}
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
