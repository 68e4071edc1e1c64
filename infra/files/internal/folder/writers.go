package folder

// Writers is what the system knows of the programs that write a file.
type Writers uint8

// What it can know.
const (
	WritersUnknown Writers = iota // as on a server, or on a share that other machines write to
	NoWriter
	OpenForWriting
)

func (*ftpFolder) Writers(string) Writers  { return WritersUnknown }
func (*sftpFolder) Writers(string) Writers { return WritersUnknown }
