package audit

import (
	"crypto/ed25519"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/mod/sumdb/note"

	"github.com/jobledger/jobledger/internal/charset"
)

const (
	keyName         = "jobledger-audit"
	maxKeyFileBytes = 1 << 20
	keyFileHeading  = "# Jobledger's audit keys, oldest first. Keep this file secret, and out of the reach of the database's administrators.\n"
)

// key is a private key.
type key struct {
	note.Signer
	public string
}

func sign(statement string, keys ...key) (string, error) {
	signers := make([]note.Signer, len(keys))
	for i, k := range keys {
		signers[i] = k
	}
	text, err := note.Sign(&note.Note{Text: statement}, signers...)
	return string(text), err
}

// keyring is the keys of one file, oldest first. The ledger says which of them signs.
type keyring []key

func (r keyring) find(public string) (key, bool) {
	for _, k := range r {
		if k.public == public {
			return k, true
		}
	}
	return key{}, false
}

// parseKeys never quotes the text, which is secret.
func parseKeys(text string) (ring keyring, _ error) {
	for i, line := range strings.Split(text, "\n") {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		signer, err := note.NewSigner(line)
		if err != nil || signer.Name() != keyName {
			return nil, fmt.Errorf("line %d is not a private key, which begins with PRIVATE+KEY+%s", i+1, keyName)
		}
		seed, _ := base64.StdEncoding.DecodeString(strings.SplitN(line, "+", 5)[4]) // NewSigner has read it
		public, err := note.NewEd25519VerifierKey(keyName, ed25519.PublicKey(ed25519.NewKeyFromSeed(seed[1:])[ed25519.SeedSize:]))
		if err != nil {
			return nil, err
		}
		ring = append(ring, key{signer, public})
	}
	if len(ring) == 0 {
		return nil, errors.New("it holds no key")
	}
	return ring, nil
}

func readKeyFile(path string) (text string, ring keyring, err error) {
	file, err := os.Open(path)
	if err != nil {
		return "", nil, fmt.Errorf("read the audit key: %w", err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxKeyFileBytes))
	if err == nil {
		text, err = charset.Decode(data, "")
	}
	if err == nil {
		ring, err = parseKeys(text)
	}
	if err != nil {
		return "", nil, fmt.Errorf("the audit key file %s: %w", path, err)
	}
	return text, ring, nil
}

// PublicKeys returns the public keys of a key file, oldest first.
func PublicKeys(path string) (keys []string, _ error) {
	_, ring, err := readKeyFile(path)
	for _, k := range ring {
		keys = append(keys, k.public)
	}
	return keys, err
}

// CheckPublicKey says why a text is not a public key.
func CheckPublicKey(text string) error {
	if _, err := note.NewVerifier(text); err != nil {
		return fmt.Errorf("this is not a public key as 'jobledger audit key' prints it: %s+…+…", keyName)
	}
	return nil
}

func newKeyLines() (string, error) {
	private, public, err := note.GenerateKey(rand.Reader, keyName)
	return "# " + public + "\n" + private + "\n", err
}

// makeKeyFile makes the file unless it exists. Of nodes that start together, one wins.
func makeKeyFile(path string) (made bool, _ error) {
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return false, nil // reading it will tell
	}
	lines, err := newKeyLines()
	if err == nil {
		err = writeWhole(path, keyFileHeading+lines, os.Link)
	}
	if errors.Is(err, fs.ErrExist) {
		return false, nil
	}
	if err != nil {
		return false, fmt.Errorf("make the audit key %s: %w", path, err)
	}
	return true, nil
}

// addKey puts a new key at the end of a file, and returns it.
func addKey(path string) (key, error) {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return key{}, err
	}
	text, _, err := readKeyFile(path)
	if err != nil {
		return key{}, err
	}
	lines, err := newKeyLines()
	if err == nil {
		err = writeWhole(path, strings.TrimSpace(text)+"\n"+lines, os.Rename)
	}
	if err != nil {
		return key{}, fmt.Errorf("add a key to %s: %w", path, err)
	}
	ring, err := parseKeys(lines)
	if err != nil {
		return key{}, err
	}
	return ring[0], nil
}

// writeWhole writes a file that only its owner may read, so that it is never seen half done.
func writeWhole(path, text string, place func(from, to string) error) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(dir, "."+filepath.Base(path)+"-*")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.WriteString(text)
	if err = errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	if err := place(draft.Name(), path); err != nil {
		return err
	}
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync() // not every system can
		_ = folder.Close()
	}
	return nil
}
