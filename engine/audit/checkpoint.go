package audit

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/google/uuid"
	"golang.org/x/mod/sumdb/note"
	"golang.org/x/mod/sumdb/tlog"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/charset"
)

// MaxCheckpointBytes is far above the size of any checkpoint.
const MaxCheckpointBytes = 64 << 10

// Checkpoint is a signed statement of all that a ledger held up to a position.
type Checkpoint struct {
	Text     string // the signed note
	Ledger   uuid.UUID
	Position domain.Position // the last that it covers
	Commits  int64
	At       time.Time
	Restores []Window
	Key      string // the public key that signed it

	seals int64
	root  tlog.Hash
	// began is the log's head when sealing began. Purges up to there may lack a signature.
	began domain.Position
	// The seal that is still open. A checkpoint that is handed out has none.
	openBytes int
	openHash  tlog.Hash
}

// Window is the positions about which the seals prove nothing, because the ledger
// went back to a backup. They may have been signed before, and so never are again.
type Window struct{ After, Through domain.Position }

// window returns the window that a position lies in.
func (c *Checkpoint) window(position domain.Position) (Window, bool) {
	for _, w := range c.Restores {
		if w.After < position && position <= w.Through {
			return w, true
		}
	}
	return Window{}, false
}

// epoch rises with each restore.
func (c *Checkpoint) epoch() domain.Position {
	if len(c.Restores) == 0 {
		return 0
	}
	return c.Restores[len(c.Restores)-1].Through
}

const checkpointForm = "jobledger/%s\n%d\n%s\nposition %d\ncommits %d\ntime %s\nbegan %d\nkey %s\n"

func (c *Checkpoint) statement() string {
	text := fmt.Sprintf(checkpointForm, c.Ledger, c.seals, c.root, c.Position, c.Commits, c.At.UTC().Format(time.RFC3339), c.began, c.Key)
	for _, w := range c.Restores {
		text += fmt.Sprintf("restored %d %d\n", w.After, w.Through)
	}
	if c.openBytes > 0 {
		text += fmt.Sprintf("open %d %s\n", c.openBytes, c.openHash)
	}
	return text
}

var errNoCheckpoint = errors.New("this is not a checkpoint as 'jobledger audit checkpoint' prints it")

// ReadCheckpoint reads a checkpoint as a shell or an editor may have saved it, or as
// --json prints it. It checks the signature against the key that the checkpoint names.
func ReadCheckpoint(file []byte) (*Checkpoint, error) {
	text, err := charset.Decode(file, "")
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errNoCheckpoint, err)
	}
	var printed struct{ Text string }
	if json.Unmarshal([]byte(text), &printed) == nil {
		text = printed.Text
	}
	var tidy strings.Builder
	for line := range strings.Lines(strings.TrimSpace(text)) {
		line = strings.TrimSpace(line)
		if _, signature, found := strings.Cut(line, " "+keyName+" "); found {
			line = "— " + keyName + " " + signature // the dash does not survive every console
		}
		tidy.WriteString(line + "\n")
	}
	return parseCheckpoint(tidy.String())
}

func parseCheckpoint(text string) (*Checkpoint, error) {
	c := &Checkpoint{Text: text}
	var ledger, root, at, open string
	if _, err := fmt.Sscanf(text, checkpointForm, &ledger, &c.seals, &root, &c.Position, &c.Commits, &at, &c.began, &c.Key); err != nil {
		return nil, errNoCheckpoint
	}
	// What does not parse is caught by the comparison with the signed statement.
	c.Ledger, _ = uuid.Parse(ledger)
	c.root, _ = tlog.ParseHash(root)
	c.At, _ = time.Parse(time.RFC3339, at)
	for _, rest := range strings.Split(text, "\nrestored ")[1:] {
		var w Window
		_, _ = fmt.Sscanf(rest, "%d %d", &w.After, &w.Through)
		c.Restores = append(c.Restores, w)
	}
	if _, rest, found := strings.Cut(text, "\nopen "); found {
		_, _ = fmt.Sscanf(rest, "%d %s", &c.openBytes, &open)
		c.openHash, _ = tlog.ParseHash(open)
	}
	if signed, ok := signedBy(text, c.Key); !ok || signed != c.statement() || c.seals < 0 {
		return nil, errors.New("the checkpoint does not match its signature")
	}
	return c, nil
}

// signedBy returns a note's statement, if one of the keys has signed it.
func signedBy(text string, keys ...string) (statement string, ok bool) {
	for _, key := range keys {
		if verifier, err := note.NewVerifier(key); err == nil {
			if opened, err := note.Open([]byte(text), note.VerifierList(verifier)); err == nil {
				return opened.Text, true
			}
		}
	}
	return "", false
}

// The statements below begin with a line that names their kind and ledger, so that no signature fits another.

func sealStatement(ledger uuid.UUID, s summary) string {
	return fmt.Sprintf("jobledger seal/%s\n%s", ledger, s.record())
}

func bundleStatement(ledger uuid.UUID, sum tlog.Hash) string {
	return fmt.Sprintf("jobledger bundle/%s\nsha256 %s\n", ledger, sum)
}
