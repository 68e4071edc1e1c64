package jobledger

import (
	"context"

	"github.com/jobledger/jobledger/engine/audit"
)

// Audit says where the key is that seals the history. Give KeyFile or Key, and the
// same key to every node.
//
// With neither, this process signs nothing. As long as no node has a key, the history
// is recorded but not sealed, and purges are not signed. Once one has, a node without
// it still runs jobs, but refuses to purge, and nothing is sealed while it leads.
type Audit struct {
	// KeyFile is made when a node first runs, if it is missing.
	KeyFile string
	// Key is the text of such a file, as from a secret store.
	Key string
	// MemoryDir is where the node notes how far the history has come and is signed, so that it notices
	// a database that has gone back while it was not running. It is KeyFile's folder by default.
	MemoryDir string
}

func (a Audit) key() audit.KeyOptions {
	return audit.KeyOptions{File: a.KeyFile, Key: a.Key, MemoryDir: a.MemoryDir}
}

// Checkpoint seals all that has been acknowledged, and returns the signed note that
// an auditor keeps for 'jobledger audit verify --checkpoint'. It needs the audit key.
func (c *Client) Checkpoint(ctx context.Context) (string, error) {
	checkpoint, err := c.system.Sealer.Checkpoint(ctx)
	if err != nil {
		return "", err
	}
	return checkpoint.Text, nil
}
