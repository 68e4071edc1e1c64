package jobtypes

import (
	"github.com/jobledger/jobledger/cmd/cli/internal/config"
	"github.com/jobledger/jobledger/infra/files"
	"github.com/jobledger/jobledger/internal/redact"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/file"
)

// buildFile connects to nothing. The first job does.
func buildFile(_ *config.Config, entry config.JobType, mapped processors.Mapping) (processors.Processor, error) {
	folder, err := files.NewDestination(files.DestinationOptions{
		URL: entry.URL, Password: entry.Password, PrivateKey: string(entry.PrivateKey), HostKey: entry.HostKey,
		KnownHosts: string(entry.KnownHosts), CACert: string(entry.CACert),
	})
	if err != nil {
		return nil, err
	}
	return file.New(file.Options{Folder: folder, Name: entry.FileName, Secrets: append(redact.Passwords(entry.URL), entry.Password), Map: mapped})
}
