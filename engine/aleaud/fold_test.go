package aleaud

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"

	"github.com/jobledger/jobledger/domain"
)

// story folds one IDoc's events, and judges them as the tables would.
type story struct {
	*fold
	mark *domain.Acknowledgement
	at   domain.Position
}

func newStory(jobs int) *story {
	return &story{fold: newFold(nil), mark: &domain.Acknowledgement{First: uuid.New(), Jobs: jobs}}
}

func (s *story) add(id uuid.UUID, fact domain.Fact) uuid.UUID {
	s.at++
	s.apply(domain.Event{Job: id, Fact: fact}, s.at)
	return id
}

func (s *story) submit() uuid.UUID {
	return s.add(uuid.New(), &domain.JobCreated{Acknowledgement: s.mark})
}

func (s *story) copy(of uuid.UUID) uuid.UUID {
	return s.add(uuid.New(), &domain.JobCreated{CopyOf: of})
}

func (s *story) succeed(id uuid.UUID) uuid.UUID { return s.add(id, &domain.JobSucceeded{}) }

// route lets a job succeed with one follow-up, which does not exist yet.
func (s *story) route(id uuid.UUID) uuid.UUID {
	next := &domain.FollowUps{First: uuid.New(), Count: 1}
	s.add(id, &domain.JobSucceeded{FollowUps: next})
	return next.ID(0)
}

func (s *story) status() status {
	jobs := slices.Collect(maps.Values(s.known))
	markReplaced(jobs)
	o := outcome{jobs: s.mark.Jobs, seen: s.arrivals[s.mark.First].seen}
	for _, j := range jobs {
		o.worst = max(o.worst, j.standing())
		if j.standing() == ignored {
			o.ignored++
		}
	}
	now, _ := o.status(domain.IDoc{})
	return now
}

func TestAnIDocHasOneStatusOverAllItsJobs(t *testing.T) {
	ignore, archive, fail := &domain.JobSucceeded{Ignored: "no route"}, &domain.JobArchived{}, &domain.JobFailed{}
	for name, c := range map[string]struct {
		jobs int
		tell func(*story)
		want status
	}{
		"a material is not in the ledger yet": {2, func(s *story) { s.succeed(s.submit()) }, undecided},
		"all materials have succeeded":        {2, func(s *story) { s.succeed(s.submit()); s.succeed(s.submit()) }, posted},
		"a follow-up does not exist yet":      {1, func(s *story) { s.route(s.submit()) }, undecided},
		"a follow-up has succeeded":           {1, func(s *story) { s.succeed(s.route(s.submit())) }, posted},
		"a job will be retried":               {1, func(s *story) { s.add(s.submit(), &domain.JobFailed{RetryAt: time.Now()}) }, undecided},
		"a job is blacklisted":                {1, func(s *story) { s.add(s.submit(), &domain.JobBlacklisted{}) }, notPosted},
		"one failed and one was given up":     {2, func(s *story) { s.add(s.submit(), archive); s.add(s.submit(), fail) }, notPosted},
		"one was given up and one is open":    {2, func(s *story) { s.add(s.submit(), archive); s.submit() }, notToBeDone},
		"all were ignored":                    {2, func(s *story) { s.add(s.submit(), ignore); s.add(s.submit(), ignore) }, notToBeDone},
		"one was ignored and one is open":     {2, func(s *story) { s.add(s.submit(), ignore); s.submit() }, undecided},
		"one was ignored and one succeeded":   {2, func(s *story) { s.add(s.submit(), ignore); s.succeed(s.submit()) }, posted},
		"a restart came too late": {1, func(s *story) {
			s.add(s.add(s.submit(), fail), &domain.JobRestarted{Attempt: 7})
		}, notPosted},
		"the copy of an archived job waits":       {1, func(s *story) { s.copy(s.add(s.submit(), archive)) }, undecided},
		"the copy of an ignored job is routed":    {1, func(s *story) { s.succeed(s.route(s.copy(s.add(s.submit(), ignore)))) }, posted},
		"the follow-up of a copy has failed":      {1, func(s *story) { s.add(s.route(s.copy(s.add(s.submit(), archive))), fail) }, notPosted},
		"the copy of a follow-up has succeeded":   {1, func(s *story) { s.succeed(s.copy(s.add(s.route(s.submit()), archive))) }, posted},
		"the latest of two copies was given up":   {1, func(s *story) { id := s.succeed(s.submit()); s.succeed(s.copy(id)); s.add(s.copy(id), archive) }, notToBeDone},
		"a replaced job's follow-up was given up": {1, func(s *story) { id := s.submit(); s.add(s.route(id), archive); s.succeed(s.copy(id)) }, posted},
		"a replaced job's follow-up still blocks": {1, func(s *story) { id := s.submit(); s.add(s.route(id), fail); s.succeed(s.copy(id)) }, notPosted},
	} {
		s := newStory(c.jobs)
		c.tell(s)
		assert.Equal(t, c.want, s.status(), name)
	}
}

func TestAFollowUpThatACopyLeavesOutGoesOnCounting(t *testing.T) {
	for left, want := range map[string]status{"to-mes": notToBeDone, "other": posted} {
		for _, copiedFirst := range []bool{false, true} {
			s := newStory(1)
			route := s.submit()
			resubmit := func() {
				s.succeed(s.add(uuid.New(), &domain.JobCreated{CopyOf: route, AlreadyMade: []domain.MadeFollowUp{{Type: left}}}))
				s.status()
			}
			if copiedFirst {
				resubmit()
			}
			delivery := s.add(s.route(route), &domain.JobCreated{Type: "to-mes"})
			s.add(delivery, &domain.JobArchived{})
			if !copiedFirst {
				resubmit()
			}
			assert.Equal(t, want, s.status(), "the copy leaves out %s, and came first: %t", left, copiedFirst)
		}
	}
}

func TestADocumentEscapesItsValuesAndCutsThemToSAPsLengths(t *testing.T) {
	idoc := domain.IDoc{
		Number: "0000000000000017", Client: "100", MessageType: "/ABC/MATMAS",
		Sender: domain.Partner{Port: "SAPPRD", Type: "LS", Number: "R&D<1>"}, Receiver: domain.Partner{Type: "LS", Number: "JOBLEDGER"},
	}
	first := uuid.MustParse("01900000-0000-7000-8000-0000000000ff")
	text, err := document([]confirmation{{idoc, first, notPosted, "<" + strings.Repeat("ä", 80)}})
	assert.NoError(t, err)
	assert.Equal(t, `<?xml version="1.0" encoding="UTF-8"?>`+"\n"+`<ALEAUD01><IDOC BEGIN="1"><EDI_DC40 SEGMENT="1">`+
		`<TABNAM>EDI_DC40</TABNAM><MANDT>100</MANDT><DIRECT>2</DIRECT><IDOCTYP>ALEAUD01</IDOCTYP><MESTYP>ALEAUD</MESTYP>`+
		`<SNDPRT>LS</SNDPRT><SNDPRN>JOBLEDGER</SNDPRN><RCVPOR>SAPPRD</RCVPOR><RCVPRT>LS</RCVPRT><RCVPRN>R&amp;D&lt;1&gt;</RCVPRN></EDI_DC40>`+
		`<E1ADHDR SEGMENT="1"><MESTYP>/ABC/M</MESTYP><MESTYP_LNG>/ABC/MATMAS</MESTYP_LNG>`+
		`<E1STATE SEGMENT="1"><DOCNUM>0000000000000017</DOCNUM><STATUS>51</STATUS><STATXT>&lt;`+strings.Repeat("ä", 69)+`</STATXT><STATYP>E</STATYP>`+
		`<E1PRTOB SEGMENT="1"><DOCNUM>0000000000000255</DOCNUM><OBJKEY>`+first.String()+`</OBJKEY></E1PRTOB>`+
		`</E1STATE></E1ADHDR></IDOC></ALEAUD01>`, string(text))
}
