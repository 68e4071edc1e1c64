package housekeeping

import (
	"github.com/jobledger/jobledger/domain"
)

// Archived is the report of the task archive.
type Archived struct {
	Jobs    int   `json:"jobs"`
	Commits int   `json:"commits"`
	Files   int   `json:"files"`
	Bytes   int64 `json:"bytes"`
	// Resumed counts the files that an interrupted run had left unrecorded.
	Resumed int `json:"resumed,omitempty"`
}

// Deleted is the report of the task delete.
type Deleted struct {
	Jobs      int `json:"jobs"`
	Forgotten int `json:"forgotten"` // of the jobs, those without a copy
	Commits   int `json:"commits"`
	// Seals counts the seals whose entries were moved to cold storage.
	Seals int `json:"seals,omitempty"`
	// Resumed counts the purges that an interrupted run had left half done.
	Resumed int `json:"resumed,omitempty"`

	// The queues and units in which jobs past their retention stay, by cause.
	Held        int    `json:"held,omitempty"`
	NotArchived int    `json:"notArchived,omitempty"`
	NotRead     int    `json:"notRead,omitempty"`
	NotReadBy   string `json:"notReadBy,omitempty"`
}

// Recovered is the report of the task recover.
type Recovered struct {
	// Restore is the latest restore, if this run recorded it.
	Restore *domain.LedgerRestored `json:"restore,omitempty"`

	FilesRecorded  int      `json:"filesRecorded"` // that an interrupted archive had left
	FilesRewritten []string `json:"filesRewritten,omitempty"`
	FilesIgnored   []string `json:"filesIgnored,omitempty"` // damaged before they were recorded
	PurgesFinished int      `json:"purgesFinished"`
	// Rebuilt says why the jobs and queues were rebuilt.
	Rebuilt string `json:"rebuilt,omitempty"`
	// Orphans counts the jobs that never came to be, and whose blobs were released.
	Orphans int `json:"orphans"`

	// What the cluster had yet to settle when the run began.
	JobsOfDeadNodes   int `json:"jobsOfDeadNodes"`
	SlotsWithoutOwner int `json:"slotsWithoutOwner"`
}
