package api

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
)

func (s *system) addHeldBack(r *exec.Registry) {
	exec.Root(r, "Query.heldBackTypes", auth.Read, s.heldBackTypes)
	exec.Object[heldBackType](r, "HeldBackType")
	exec.Object[misplacedJob](r, "MisplacedJob")
}

const (
	surveyTime   = 3 * time.Second
	maxMisplaced = 100
)

type heldBackType struct {
	Type     string
	Checked  bool
	JobCount int
	Jobs     []misplacedJob
}

type misplacedJob struct {
	ID                uuid.UUID
	Queue, QueueToday string
}

func (s *system) heldBackTypes(ctx context.Context, _ exec.None) (types []heldBackType, _ error) {
	limited, cancel := context.WithTimeout(ctx, surveyTime)
	defer cancel()
	for _, name := range s.Dependencies.Catalog.Names() {
		t, known := s.Dependencies.Catalog.Type(name)
		if !known || !auth.PrincipalOf(ctx).Sees(name) {
			continue
		}
		jobs, err := s.Dependencies.Guard.Survey(limited, t)
		if err != nil && limited.Err() == nil {
			return nil, err
		}
		held := heldBackType{Type: name, Checked: err == nil, JobCount: len(jobs)}
		for _, job := range jobs[:min(len(jobs), maxMisplaced)] {
			held.Jobs = append(held.Jobs, misplacedJob{job.ID, job.Queue, job.Today})
		}
		if !held.Checked || held.JobCount > 0 {
			types = append(types, held)
		}
	}
	return types, nil
}
