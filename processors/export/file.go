package export

import (
	"errors"
	"fmt"
	"os"

	"github.com/jobledger/jobledger/internal/redact"
	"github.com/jobledger/jobledger/processors"
)

// maxBytes is the limit of a job's result.
const maxBytes = 1 << 30

// tempFile is gone once it is closed. Where the system allows, it has no name, so a crash leaves nothing either.
type tempFile struct {
	file  *os.File
	named bool
	size  int
}

func newTempFile() (*tempFile, error) {
	file, err := os.CreateTemp("", "jobledger-export-")
	if err != nil {
		return nil, fmt.Errorf("make the export's temporary file: %w", err)
	}
	return &tempFile{file: file, named: os.Remove(file.Name()) != nil}, nil
}

func (f *tempFile) Write(p []byte) (int, error) {
	f.size += len(p)
	if f.size > maxBytes {
		return 0, processors.Permanent(redact.Own(errors.New("the export is larger than the limit of 1 GiB. Narrow the filter, or use xlsx, which is compressed")))
	}
	return f.file.Write(p)
}

func (f *tempFile) Read(p []byte) (int, error) { return f.file.Read(p) }

func (f *tempFile) Seek(offset int64, whence int) (int64, error) { return f.file.Seek(offset, whence) }

func (f *tempFile) Close() error {
	err := f.file.Close()
	if f.named {
		err = errors.Join(err, os.Remove(f.file.Name()))
	}
	return err
}
