package domain

import (
	"time"

	"github.com/google/uuid"
)

// The streams of operators' actions whose effect lies outside the ledger. Nothing is ever dropped from them.
const (
	// TokenStream has TokenCreated and TokenRevoked.
	TokenStream = "tokens"
	// ActionStream has RefusedMessageDiscarded, RebuildRequested and AuditKeyRotated.
	ActionStream = "actions"
)

// TokenCreated comes before the token's first use. It has neither the secret nor its hash.
type TokenCreated struct {
	Name   string   `json:"name"`
	Role   string   `json:"role"`
	Types  []string `json:"types,omitempty"`
	Agents []string `json:"agents,omitempty"`
	// At is when it was made. The commit is later, by as long as no node ran.
	At time.Time `json:"at"`
}

// TokenRevoked says that a token has ended.
type TokenRevoked struct {
	Name string    `json:"name"`
	At   time.Time `json:"at"` // as in TokenCreated
}

// RefusedMessageDiscarded is the decision to delete a refused message, which then never becomes a job.
type RefusedMessageDiscarded struct {
	Message   uuid.UUID `json:"message"`
	JobType   string    `json:"jobType"`
	Sender    string    `json:"sender"`
	RefusedAt time.Time `json:"refusedAt"`
}

// RebuildRequested asks for a read model to be built anew.
type RebuildRequested struct {
	Projection string `json:"projection"`
}

// AuditKeyRotated repeats in the ledger what the seals' own signed handover says.
type AuditKeyRotated struct {
	PublicKey string `json:"publicKey"`     // the new one
	Lost      bool   `json:"lost,omitzero"` // the former key has not signed the handover
}

func (*TokenCreated) EventType() string            { return "TokenCreated" }
func (*TokenRevoked) EventType() string            { return "TokenRevoked" }
func (*RefusedMessageDiscarded) EventType() string { return "RefusedMessageDiscarded" }
func (*RebuildRequested) EventType() string        { return "RebuildRequested" }
func (*AuditKeyRotated) EventType() string         { return "AuditKeyRotated" }
