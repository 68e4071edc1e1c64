package script

import (
	"bufio"
	"bytes"
	"crypto/rand"
	"io"
	"os"
	"sync"
)

// errorStream gives each job what its worker wrote to standard error before it answered.
//
// The answer comes through another pipe, and so may be read first. The node therefore
// keeps the writing end too, and after each answer writes a mark and reads up to that.
type errorStream struct {
	reader, writer *os.File
	mark           []byte
	marked         chan struct{} // closed when the reader has ended

	mu  sync.Mutex
	log io.Writer
}

func newErrorStream(reader, writer *os.File, log io.Writer) *errorStream {
	return &errorStream{reader: reader, writer: writer, mark: []byte("\x00" + rand.Text()), marked: make(chan struct{}, 1), log: log}
}

// copy runs until the pipe is closed.
func (s *errorStream) copy() {
	defer close(s.marked)
	pieces := bufio.NewScanner(s.reader)
	pieces.Split(s.split)
	for pieces.Scan() {
		if bytes.Equal(pieces.Bytes(), s.mark) {
			s.sendTo(io.Discard)
			s.marked <- struct{}{}
			continue
		}
		s.mu.Lock()
		_, _ = s.log.Write(pieces.Bytes()) // a log takes everything
		s.mu.Unlock()
	}
}

// split returns the mark as a piece of its own.
func (s *errorStream) split(data []byte, atEOF bool) (int, []byte, error) {
	if bytes.HasPrefix(data, s.mark) {
		return len(s.mark), s.mark, nil
	}
	if len(data) == 0 || !atEOF && bytes.HasPrefix(s.mark, data) {
		return 0, nil, nil
	}
	length := len(data)
	if next := bytes.IndexByte(data[1:], s.mark[0]); next >= 0 {
		length = 1 + next
	}
	return length, data[:length], nil
}

func (s *errorStream) sendTo(log io.Writer) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.log = log
}

// flush returns once all that was written has reached the log. What comes later belongs to no job, and is dropped.
func (s *errorStream) flush() {
	if _, err := s.writer.Write(s.mark); err == nil {
		<-s.marked
	}
}
