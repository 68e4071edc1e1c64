package auth

import (
	"cmp"
	"os"
	"os/user"
	"strconv"

	"github.com/jobledger/jobledger/domain"
)

// localKind begins the actor of a command that works on the database itself.
const localKind = "local"

// Account returns the operating system's user and host under which this process runs, as in ann@build-7.
func Account() string {
	name := strconv.Itoa(os.Getuid())
	if current, err := user.Current(); err == nil {
		name = cmp.Or(current.Username, name)
	}
	host, _ := os.Hostname() // without one, the fallback serves
	return domain.CleanText(name + "@" + cmp.Or(host, "unknown"))
}

// LocalActor is the actor of a command that works on the database itself, and so shows no token.
func LocalActor() string { return localKind + ":" + Account() }
