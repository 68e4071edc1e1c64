package audit

// KeyOptions says where the audit key is. With neither File nor Key there is none.
type KeyOptions struct {
	File string
	Key  string // the text of such a file
	// Optional says that nobody has asked for File, so that a node runs even if it cannot be made.
	Optional bool
	// MemoryDir is where the node notes what has been signed. It is File's folder by default.
	MemoryDir string
}

// MakeKey makes the key's file if it is missing, and says if it is no good.
func (s *Sealer) MakeKey() error {
	if s.keys.File == "" {
		return nil
	}
	made, err := makeKeyFile(s.keys.File)
	if made {
		s.logger.Info("made an audit key; back it up apart from the database, and give every node the same one", "file", s.keys.File)
	}
	if err == nil {
		_, _, err = readKeyFile(s.keys.File)
	}
	if err != nil && s.keys.Optional {
		s.logger.Warn("this node has no audit key; set audit.key_file", "error", err)
		return nil
	}
	return err
}

// HasKey reports whether a key has been configured, be it the right one or not.
func (s *Sealer) HasKey() bool { return s.keys.File != "" || s.keys.Key != "" }

// keyFor returns the private half of a public key, or for none the newest key. The file may have changed since it was read.
func (s *Sealer) keyFor(public string) (key, error) {
	if k, found := s.ring.find(public); found {
		return k, nil
	}
	if !s.HasKey() {
		return key{}, refuse("this node has no audit key, so it signs nothing")
	}
	if s.keys.File != "" {
		_, ring, err := readKeyFile(s.keys.File)
		if err != nil {
			return key{}, Refusal{err}
		}
		s.ring = ring
	}
	newest := s.ring[len(s.ring)-1]
	if k, found := s.ring.find(public); found {
		return k, nil
	}
	if public == "" {
		return newest, nil
	}
	return key{}, refuse("the ledger is sealed with the audit key %s, and this node has a different one, %s. "+
		"Give every node the same audit.key_file; if that key is lost, run 'jobledger audit rotate --lost'", public, newest.public)
}
