package terminal

import (
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"golang.org/x/term"
)

const (
	barWidth = 30
	// linesApart keeps a log file readable.
	linesApart = time.Second
)

// Progress shows how far some work has come: as a bar on a terminal, otherwise as a line now and then.
type Progress struct {
	w      io.Writer
	label  string
	redraw bool
	last   string
	lastAt time.Time
}

// NewProgress starts a display.
func NewProgress(w io.Writer, label string) *Progress {
	return &Progress{w: w, label: Line(label), redraw: IsTerminal(w) && os.Getenv("TERM") != "dumb"}
}

// IsTerminal reports whether a person is likely to be watching w.
func IsTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// Set shows that done of total are done.
func (p *Progress) Set(done, total int64) {
	total = max(total, 1)
	done = min(max(done, 0), total)
	p.show(done, total, fmt.Sprintf("%s of %s (%d%%)", Count(done), Count(total), done*100/total))
}

// SetShare shows the share that is done, from 0 to 1.
func (p *Progress) SetShare(share float64) {
	percent := int64(100 * min(max(share, 0), 1))
	p.show(percent, 100, fmt.Sprintf("%d%%", percent))
}

func (p *Progress) show(done, total int64, figures string) {
	switch {
	case figures == p.last:
		return
	case p.redraw:
		full := int(done * barWidth / total)
		fmt.Fprintf(p.w, "\r%s [%s%s] %s\x1b[K", p.label, strings.Repeat("#", full), strings.Repeat(".", barWidth-full), figures)
	case done == total || time.Since(p.lastAt) >= linesApart:
		fmt.Fprintf(p.w, "%s %s\n", p.label, figures)
	default:
		return
	}
	p.last, p.lastAt = figures, time.Now()
}

// Close leaves the cursor on a new line.
func (p *Progress) Close() {
	if p.redraw && p.last != "" {
		fmt.Fprintln(p.w)
	}
	p.last = ""
}
