package folder

import (
	"errors"

	"golang.org/x/sys/windows"
)

// SeesLocalWriters says whether this system can ever tell that a local file has no writer.
const SeesLocalWriters = true

// Writers opens the file without sharing it with writers, which Windows refuses while there is one, on a share too.
func (l local) Writers(path string) Writers {
	name, err := windows.UTF16PtrFromString(l.at(path))
	if err != nil {
		return WritersUnknown
	}
	const sharing = windows.FILE_SHARE_READ | windows.FILE_SHARE_DELETE
	file, err := windows.CreateFile(name, windows.GENERIC_READ, sharing, nil, windows.OPEN_EXISTING, windows.FILE_ATTRIBUTE_NORMAL, 0)
	if errors.Is(err, windows.ERROR_SHARING_VIOLATION) {
		return OpenForWriting
	}
	if err != nil {
		return WritersUnknown
	}
	_ = windows.CloseHandle(file) // nothing was written
	return NoWriter
}
