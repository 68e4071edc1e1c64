//go:build !linux && !windows

package folder

// SeesLocalWriters says whether this system can ever tell that a local file has no writer.
const SeesLocalWriters = false

func (local) Writers(string) Writers { return WritersUnknown }
