package domain

import "github.com/google/uuid"

// Acknowledgement says that SAP is to hear what becomes of a job. It is fixed when the IDoc
// arrives, so no edit changes it, and it is the same on all jobs that one IDoc has made.
type Acknowledgement struct {
	First uuid.UUID `json:"first"` // the first of those jobs
	Jobs  int       `json:"jobs"`  // how many they are
	// IDocs has more than one only if the job is a whole packet.
	IDocs []IDoc `json:"idocs"`
}

// IDoc is the part of a control record that an acknowledgement needs.
type IDoc struct {
	Number      string  `json:"number"` // DOCNUM
	Client      string  `json:"client,omitzero"`
	MessageType string  `json:"messageType,omitzero"`
	Sender      Partner `json:"sender"`
	Receiver    Partner `json:"receiver,omitzero"`
	Test        bool    `json:"test,omitzero"`
}

// Partner is an IDoc's sender or receiver.
type Partner struct {
	Port     string `json:"port,omitzero"`
	Type     string `json:"type,omitzero"`
	Function string `json:"function,omitzero"`
	Number   string `json:"number,omitzero"`
}
