//go:build unix

package folder

import "syscall"

// readFlags keep a file that was swapped for a link or a pipe from being followed or waited for.
const readFlags = syscall.O_RDONLY | syscall.O_NOFOLLOW | syscall.O_NONBLOCK
