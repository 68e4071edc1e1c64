package terminal

import (
	"io"
	"strings"
	"unicode/utf8"
)

// Stream shows text that comes in pieces, each line as Line would. Carriage returns are dropped.
type Stream struct {
	w    io.Writer
	held []byte // the start of a character whose end is still to come
}

// NewStream returns a Stream that writes to w.
func NewStream(w io.Writer) *Stream { return &Stream{w: w} }

// SafeFor returns a Stream if w is a terminal, and otherwise a writer that leaves the bytes as they are. Closing it leaves w open.
func SafeFor(w io.Writer) io.WriteCloser {
	if IsTerminal(w) {
		return NewStream(w)
	}
	return unchanged{w}
}

type unchanged struct{ io.Writer }

func (unchanged) Close() error { return nil }

func (s *Stream) Write(piece []byte) (int, error) {
	s.held = append(s.held, piece...)
	whole := len(s.held)
	for i := max(whole-utf8.UTFMax+1, 0); i < whole; i++ {
		if !utf8.FullRune(s.held[i:]) {
			whole = i
		}
	}
	return len(piece), s.show(whole)
}

// Close shows what is left of a character that never ended.
func (s *Stream) Close() error { return s.show(len(s.held)) }

func (s *Stream) show(n int) error {
	lines := strings.Split(strings.ReplaceAll(string(s.held[:n]), "\r", ""), "\n")
	s.held = append(s.held[:0], s.held[n:]...)
	for i, line := range lines {
		lines[i] = Line(line)
	}
	_, err := io.WriteString(s.w, strings.Join(lines, "\n"))
	return err
}
