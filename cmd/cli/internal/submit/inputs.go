package submit

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/infra/files"
	"github.com/jobledger/jobledger/internal/charset"
)

const (
	standardInput = "-"
	// maxPipedBytes bounds what is held in memory. A file is streamed, and has no such limit.
	maxPipedBytes = 1 << 30
)

// input is one file to submit.
type input struct{ path, key string }

func (in input) String() string {
	if in.path == standardInput {
		return "standard input"
	}
	return in.path
}

// listInputs finds every file before any is sent, so that a mistyped name sends nothing.
func listInputs(args []string, key string) ([]input, error) {
	var inputs []input
	for _, arg := range args {
		paths, err := expand(arg)
		if err != nil {
			return nil, err
		}
		for _, path := range paths {
			in := input{path, key}
			if key != "" && (len(args) > 1 || path != arg) {
				in.key += "/" + filepath.Base(path)
			}
			inputs = append(inputs, in)
		}
	}
	piped, byKey := false, map[string]input{}
	for _, in := range inputs {
		if in.path == standardInput && piped {
			return nil, command.Misuse("standard input can be submitted only once")
		}
		if other, taken := byKey[in.key]; taken && key != "" {
			return nil, command.Misuse("%s and %s would share the key %q; submit them apart, with a key each", other, in, in.key)
		}
		piped = piped || in.path == standardInput
		byKey[in.key] = in
	}
	return inputs, nil
}

func expand(path string) ([]string, error) {
	if path == standardInput {
		return []string{path}, nil
	}
	info, err := os.Stat(path)
	if err != nil {
		return nil, fmt.Errorf("nothing was submitted: %w", err)
	}
	if !info.IsDir() {
		return []string{path}, nil
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, fmt.Errorf("nothing was submitted: %w", err)
	}
	slices.SortFunc(entries, func(a, b os.DirEntry) int { return files.CompareNames(a.Name(), b.Name()) })
	var paths []string
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		file := filepath.Join(path, entry.Name())
		info, err := os.Stat(file)
		if err != nil {
			return nil, fmt.Errorf("nothing was submitted: %w", err)
		}
		if info.Mode().IsRegular() {
			paths = append(paths, file)
		}
	}
	if len(paths) == 0 {
		return nil, fmt.Errorf("nothing was submitted: the folder %s holds no files", path)
	}
	return paths, nil
}

func (in input) open(stdin io.Reader) (payload *io.SectionReader, done func(), err error) {
	if in.path == standardInput {
		payload, err = readPipe(stdin)
		return payload, func() {}, err
	}
	file, err := os.Open(in.path)
	if err != nil {
		return nil, nil, err
	}
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() && info.Size() > 0 {
		return io.NewSectionReader(file, 0, info.Size()), func() { file.Close() }, nil
	}
	defer file.Close()
	payload, err = readPipe(file)
	return payload, func() {}, err
}

func readPipe(pipe io.Reader) (*io.SectionReader, error) {
	data, err := io.ReadAll(io.LimitReader(pipe, maxPipedBytes+1))
	if len(data) > maxPipedBytes {
		return nil, fmt.Errorf("it has more than the %d bytes that can be piped; submit a file", maxPipedBytes)
	}
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), err
}

func (in input) contentType(payload *io.SectionReader) string {
	start, _ := io.ReadAll(io.NewSectionReader(payload, 0, charset.SniffBytes)) // a read that fails will fail again when it is sent
	return charset.MediaType(in.path, start)
}

// ReadInput returns the bytes of a file, or of standard input, for a request that carries them whole.
func ReadInput(path string, stdin io.Reader) ([]byte, error) {
	file, done, err := input{path: path}.open(stdin)
	if err != nil {
		return nil, err
	}
	defer done()
	if file.Size() > maxPipedBytes {
		return nil, fmt.Errorf("%s has %d bytes; no payload may have more than %d", path, file.Size(), maxPipedBytes)
	}
	return io.ReadAll(file)
}
