package audit

import (
	"encoding/base64"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"
	"golang.org/x/mod/sumdb/note"
)

const handoverForm = "jobledger handover/%s\nnumber %d\nfrom %s\nto %s\ntime %s\n"

// chain is the keys that have signed a ledger, oldest first. Each has signed the
// handover from the one before, and so vouches for all earlier ones.
type chain struct {
	keys      []string
	handovers []string
	// lost is the place of the latest key that its predecessor did not sign for, or zero.
	lost int
}

// readChain checks that the handovers lead to the key that signs at present.
func readChain(ledger uuid.UUID, handovers []string, present string) (chain, error) {
	c := chain{handovers: handovers}
	for i, text := range handovers {
		var id, from, to, at string
		var number int
		_, err := fmt.Sscanf(text, handoverForm, &id, &number, &from, &to, &at)
		if i == 0 {
			c.keys = append(c.keys, from)
		}
		if _, signed := signedBy(text, to); err != nil || !signed || id != ledger.String() || number != i+1 || from != c.keys[i] {
			return c, fmt.Errorf("handover %d of the audit key is missing or not genuine", i+1)
		}
		c.keys = append(c.keys, to)
		if _, signed := signedBy(text, from); !signed {
			c.lost = i + 1
		}
	}
	if len(c.keys) == 0 {
		c.keys = []string{present}
	}
	if last := c.keys[len(c.keys)-1]; last != present {
		return c, fmt.Errorf("the seals are signed by the key %s, but the last handover is to %s", present, last)
	}
	return c, nil
}

// handOver signs a change of key. From signs too, unless it is lost.
func (c chain) handOver(ledger uuid.UUID, from *key, to key, actor string, at time.Time) (string, error) {
	statement := fmt.Sprintf(handoverForm, ledger, len(c.keys), c.keys[len(c.keys)-1], to.public, at.UTC().Format(time.RFC3339))
	statement += fmt.Sprintf("by %q\n", actor)
	if from == nil {
		return sign(statement, to)
	}
	return sign(statement, *from, to)
}

// trustedFrom says why somebody who trusts one key cannot trust the present one.
func (c chain) trustedFrom(anchor string) error {
	present := c.keys[len(c.keys)-1]
	switch place := slices.Index(c.keys, anchor); {
	case place < 0:
		return fmt.Errorf("the seals are signed by the key %s, and no handover leads there from %s", present, anchor)
	case place < c.lost:
		return fmt.Errorf("the key %s took over without the signature of its predecessor, as it does when that is lost or the seals are forged. "+
			"If the operators confirm it, give it with --public-key", c.keys[c.lost])
	}
	return nil
}

// signed reports whether one of the keys made a signature, which is in base64.
func (c chain) signed(statement []byte, signature string) bool {
	raw, err := base64.StdEncoding.DecodeString(signature)
	for _, key := range slices.Backward(c.keys) {
		if verifier, keyErr := note.NewVerifier(key); err == nil && keyErr == nil && verifier.Verify(statement, raw) {
			return true
		}
	}
	return false
}
