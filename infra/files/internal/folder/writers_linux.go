package folder

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// SeesLocalWriters says whether this system can ever tell that a local file has no writer.
const SeesLocalWriters = true

const zfsMagic = 0x2fc12fc1

// ownFileSystems are those that no other machine writes to behind this kernel's back.
var ownFileSystems = []uint32{
	unix.EXT4_SUPER_MAGIC, unix.XFS_SUPER_MAGIC, unix.BTRFS_SUPER_MAGIC, unix.F2FS_SUPER_MAGIC, zfsMagic,
	unix.TMPFS_MAGIC, unix.OVERLAYFS_SUPER_MAGIC,
}

// Writers asks for a read lease, which the kernel refuses while any process has the file open
// for writing, in whatever container. Only the file's owner, or a process with CAP_LEASE, may ask.
func (l local) Writers(path string) Writers {
	file, err := os.OpenFile(l.at(path), readFlags, 0)
	if errors.Is(err, unix.EWOULDBLOCK) {
		return OpenForWriting // a file server holds a write lease for its client
	}
	if err != nil {
		return WritersUnknown
	}
	defer file.Close()
	var system unix.Statfs_t
	err = unix.Fstatfs(int(file.Fd()), &system)
	if err != nil || !slices.Contains(ownFileSystems, uint32(system.Type)) {
		return WritersUnknown
	}
	_, err = unix.FcntlInt(file.Fd(), unix.F_SETLEASE, unix.F_RDLCK)
	if errors.Is(err, unix.EAGAIN) {
		return OpenForWriting
	}
	if err != nil {
		return WritersUnknown
	}
	_, _ = unix.FcntlInt(file.Fd(), unix.F_SETLEASE, unix.F_UNLCK) // closing the file ends it too
	exports, _ := os.ReadFile("/var/lib/nfs/etab")                 // it is missing where no NFS server runs
	if exported(string(l), string(exports)) {
		return WritersUnknown
	}
	return NoWriter
}

// exported reports whether a folder lies in one of an NFS server's exports. Its clients write files without keeping them open.
func exported(dir, exports string) bool {
	if exports == "" {
		return false
	}
	dir, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return true
	}
	for line := range strings.Lines(exports) {
		escaped, _, _ := strings.Cut(line, "\t")
		root, err := strconv.Unquote(`"` + escaped + `"`) // the table writes a space as \040
		if err == nil && strings.HasPrefix(dir+"/", strings.TrimSuffix(root, "/")+"/") {
			return true
		}
	}
	return false
}
