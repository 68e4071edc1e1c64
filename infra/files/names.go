package files

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"path"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/infra/files/internal/folder"
	"github.com/jobledger/jobledger/internal/charset"
	"github.com/jobledger/jobledger/processors"
)

// The source's own folders.
const (
	doneFolder     = "done"
	rejectedFolder = "rejected"
	movingFolder   = "jobledger-moving"
	movingPrefix   = movingFolder + "." // instead of movingFolder, where that cannot be made
	reasonEnding   = ".reason.txt"
	// maxKeptName leaves room for reasonEnding in the 255 bytes that file systems allow.
	maxKeptName = 240
)

// file makes a file's job. Its key is the same whenever this very file is taken, and differs for any other.
func (s *Source) file(e folder.Entry, data []byte) intake.Submission {
	hash := sha256.New()
	fmt.Fprintf(hash, "%q %q %d\n", s.opts.Name, e.Name, e.Modified.UnixNano())
	hash.Write(data)
	return intake.Submission{
		Type: s.opts.Type, Queues: s.opts.Queues, DefaultQueue: s.queue, Priority: s.opts.Priority,
		Source: printable(e.Name), Key: "file-" + hex.EncodeToString(hash.Sum(nil)[:16]),
		Payload: processors.Payload{ContentType: s.contentType(e.Name, data), Data: data},
	}
}

func (s *Source) contentType(name string, data []byte) string {
	return cmp.Or(s.opts.ContentType, charset.MediaType(name, data))
}

func printable(name string) string {
	var out strings.Builder
	for name != "" {
		r, size := utf8.DecodeRuneInString(name)
		if r == utf8.RuneError && size == 1 || unicode.IsControl(r) {
			for _, b := range []byte(name[:size]) {
				fmt.Fprintf(&out, "%%%02X", b)
			}
		} else {
			out.WriteString(name[:size])
		}
		name = name[size:]
	}
	return out.String()
}

// unique makes a name that no other file has, without a search that would slow down as a name is reused.
func unique(name string) string {
	const maxStem, maxEnding = 180, 16
	ending := path.Ext(name)
	if len(ending) > maxEnding {
		ending = ""
	}
	stem := strings.TrimSuffix(name, ending)
	if len(stem) > maxStem {
		stem = strings.ToValidUTF8(stem[:maxStem], "")
	}
	return stem + "." + time.Now().UTC().Format("20060102-150405") + "-" + rand.Text()[:10] + ending
}
