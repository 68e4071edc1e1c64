package jobs

import (
	"context"
	"encoding/base64"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/cmd/cli/internal/config"
	"github.com/jobledger/jobledger/cmd/cli/internal/remote"
	"github.com/jobledger/jobledger/infra/apiclient"
	"github.com/jobledger/jobledger/internal/charset"
)

const rehearseQuery = `query($configuration: ConfigurationInput!, $filter: JobFilter, $after: String) {
	rehearse(configuration: $configuration, filter: $filter, first: 1000, after: $after) {
		jobs stillFailing notes next changed { id type queue state fails before after } unknown { id type queue reason } } }`

type rehearsalPage struct {
	Jobs, StillFailing int64
	Changed            []rehearsedJob
	Unknown            []unknownJob
	Notes              []string
	Next               *string
}

type rehearsedJob struct {
	ID     string `json:"id"`
	Type   string `json:"type"`
	Queue  string `json:"queue"`
	State  string `json:"state"`
	Fails  bool   `json:"fails"`
	Before string `json:"before"`
	After  string `json:"after"`
}

type unknownJob struct {
	ID     string `json:"id"`
	Type   string `json:"type"`
	Queue  string `json:"queue"`
	Reason string `json:"reason"`
}

func Rehearse(env *command.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rehearse --config FILE",
		Short: "Show what another configuration would do with the recorded jobs",
		Long: `Run a file's conditions, mappings and tables on recorded jobs, and show each job that
would be routed or sent differently, or would fail. Nothing is sent or changed, and the
file's secrets need not be set. A job whose history is missing is listed as unknown.

Once the nodes run the new file, 'resubmit --changed --with-later' sends those jobs again.`,
		Example: `  jobledger rehearse --config new.yaml
  jobledger rehearse --config new.yaml --type to-mes --created-from -7d --json`,
		Args: command.Arguments(),
	}
	var filter jobFilter
	filter.addFlags(cmd.Flags())
	file := cmd.Flags().String("config", "", "the configuration `FILE` to rehearse")
	return remote.Command(env, cmd, func(ctx context.Context, r *remote.Client, _ []string) error {
		if *file == "" {
			return command.Misuse("rehearse needs --config FILE, the configuration to try")
		}
		proposal, err := readProposal(*file)
		if err != nil {
			return err
		}
		if err := filter.warn(ctx, r); err != nil {
			return err
		}
		report := &rehearsalReport{Client: r}
		defer report.release()
		variables := apiclient.Variables{"configuration": proposal, "filter": filter}
		for {
			data, err := remote.Query[struct{ Rehearse rehearsalPage }](ctx, r, rehearseQuery, variables)
			if err != nil {
				return err
			}
			if err := report.add(data.Rehearse); err != nil {
				return err
			}
			if data.Rehearse.Next == nil {
				return report.finish()
			}
			variables["after"] = *data.Rehearse.Next
		}
	})
}

// readProposal returns GraphQL's ConfigurationInput: a file's text, with the tables and the variables that its rules name.
func readProposal(file string) (apiclient.Variables, error) {
	data, err := config.ReadFile(file)
	if err != nil {
		return nil, err
	}
	var tables, variables []apiclient.Variables
	_, err = config.ReadProposal(file, data, config.Outside{
		Table: func(name, path string) (config.Table, error) {
			if !filepath.IsAbs(path) {
				path = filepath.Join(filepath.Dir(file), path)
			}
			data, err := config.ReadTableFile(path)
			if err != nil {
				return nil, err
			}
			tables = append(tables, apiclient.Variables{"table": name, "file": apiclient.Variables{"base64": base64.StdEncoding.EncodeToString(data)}})
			return config.ParseTable(data)
		},
		Variable: func(name string) (string, bool) {
			value, set := os.LookupEnv(name)
			if set {
				variables = append(variables, apiclient.Variables{"name": name, "value": value})
			}
			return value, set
		},
	})
	if err != nil {
		return nil, err
	}
	text, err := charset.Decode(data, "")
	return apiclient.Variables{"name": file, "text": text, "tables": tables, "variables": variables}, err
}
