package pgserver

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// What a folder holds.
const (
	dataFolder   = "pgdata"
	draftFolder  = "pgdata.new" // becomes dataFolder once initdb has finished
	passwordFile = "postgres.password"
	portFile     = "postgres.port"
	logFile      = "postgres.log"
	ownerFile    = "owner.lock"  // locked by the process that owns the server
	serverFile   = "server.lock" // locked by PostgreSQL's own processes; holds the pid of the first

	role        = "jobledger"
	maxLogBytes = 16 << 20
)

type folder string

func (f folder) path(name ...string) string { return filepath.Join(string(f), filepath.Join(name...)) }

// number returns the number on a file's first line, or zero.
func (f folder) number(name ...string) int {
	text, _ := os.ReadFile(f.path(name...))
	line, _, _ := strings.Cut(string(text), "\n")
	n, _ := strconv.Atoi(strings.TrimSpace(line))
	return n
}

// major returns the version of PostgreSQL that wrote the data, or zero if there is none.
func (f folder) major() (int, error) {
	if entries, err := os.ReadDir(f.path(dataFolder)); len(entries) == 0 {
		if errors.Is(err, fs.ErrNotExist) {
			err = nil
		}
		return 0, err
	}
	major := f.number(dataFolder, "PG_VERSION")
	if major < oldestMajor {
		return 0, fmt.Errorf("%s holds no data of PostgreSQL %d or later, and was left as it is. Move it away, or use another folder", f.path(dataFolder), oldestMajor)
	}
	return major, nil
}

func (f folder) url(port int) (string, error) {
	password, err := os.ReadFile(f.path(passwordFile))
	if err != nil {
		return "", fmt.Errorf("the database's password cannot be read; restore it from where the data came from: %w", err)
	}
	u := url.URL{
		Scheme: "postgres", User: url.UserPassword(role, strings.TrimSpace(string(password))),
		Host: loopback(port), Path: "/postgres", RawQuery: "sslmode=disable",
	}
	return u.String(), nil
}

func loopback(port int) string { return "127.0.0.1:" + strconv.Itoa(port) }

// writeDurably writes a file for the folder's owner alone.
func writeDurably(path string, flags int, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|flags, 0o600)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Sync(), file.Close())
}

// syncEntries makes new names in the folder durable, where the system can.
func (f folder) syncEntries() {
	if dir, err := os.Open(string(f)); err == nil {
		_, _ = dir.Sync(), dir.Close()
	}
}

// trimLog moves a full log aside. It copies, because the server keeps the file open.
func (f folder) trimLog() {
	path := f.path(logFile)
	if info, err := os.Stat(path); err == nil && info.Size() > maxLogBytes {
		if text, err := os.ReadFile(path); err == nil {
			_ = os.WriteFile(path+".old", text, 0o600) // on a full disk, the room matters more
		}
		_ = os.Truncate(path, 0)
	}
}

// logTail returns the end of what was logged after an offset, on one line.
func (f folder) logTail(after int64) string {
	text, _ := os.ReadFile(f.path(logFile))
	lines := strings.Split(strings.TrimSpace(string(text[min(after, int64(len(text))):])), "\n")
	return strings.Join(strings.Fields(strings.Join(lines[max(0, len(lines)-6):], " | ")), " ")
}

// ready reports whether the server with this pid says that it accepts connections.
func (f folder) ready(pid int) bool {
	text, _ := os.ReadFile(f.path(dataFolder, "postmaster.pid"))
	words := strings.Fields(string(text))
	return len(words) > 1 && words[0] == strconv.Itoa(pid) && words[len(words)-1] == "ready"
}
