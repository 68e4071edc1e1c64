package audit

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"sort"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/jobledger/jobledger/domain"
)

// index is a seal's commits by stream, as a Merkle trie over the streams' tags. A
// stream has one possible place in it, so a path shows all of its commits, or that it has none.
type index struct {
	groups []group // by tag
	// upper keeps the nodes over many groups, so that each further proof costs little.
	upper map[[3]int]tlog.Hash
}

// group is the commits that a seal lists under one stream.
type group struct {
	leaf
	entries []*entry
}

// leaf is what the trie shows of a group.
type leaf struct {
	Tag    tlog.Hash `json:"tag"`
	Digest tlog.Hash `json:"digest"`
}

func tagOf(stream string) tlog.Hash { return sha256.Sum256([]byte(stream)) }

func bit(tag *tlog.Hash, depth int) bool { return tag[depth/8]&(0x80>>(depth%8)) != 0 }

func (l *leaf) hash() tlog.Hash {
	text := [65]byte{0: 2} // 0 and 1 begin the tree's records and nodes
	copy(text[1:], l.Tag[:])
	copy(text[33:], l.Digest[:])
	return sha256.Sum256(text[:])
}

func digestOf(entries []*entry) tlog.Hash {
	var room [512]byte
	text := room[:0]
	for _, e := range entries {
		text = e.appendCommit(text)
	}
	return sha256.Sum256(text)
}

func newIndex(entries []entry) *index {
	places := make(map[string]int, len(entries))
	groups := make([]group, 0, len(entries))
	add := func(stream string, e *entry) {
		place, known := places[stream]
		if !known {
			place, places[stream] = len(groups), len(groups)
			groups = append(groups, group{leaf: leaf{Tag: tagOf(stream)}})
		}
		if g := &groups[place]; !known || g.entries[len(g.entries)-1] != e {
			g.entries = append(g.entries, e)
		}
	}
	for i := range entries {
		add(entries[i].stream, &entries[i])
		for _, stream := range entries[i].also {
			add(stream, &entries[i])
		}
	}
	for i := range groups {
		groups[i].Digest = digestOf(groups[i].entries)
	}
	slices.SortFunc(groups, func(a, b group) int { return bytes.Compare(a.Tag[:], b.Tag[:]) })
	return &index{groups, map[[3]int]tlog.Hash{}}
}

func (x *index) root() tlog.Hash { return x.node(0, len(x.groups), 0) }

// split returns the first of some groups whose tag has a one at a depth.
func (x *index) split(from, to, depth int) int {
	return from + sort.Search(to-from, func(i int) bool { return bit(&x.groups[from+i].Tag, depth) })
}

func (x *index) node(from, to, depth int) tlog.Hash {
	switch to - from {
	case 0:
		return tlog.Hash{}
	case 1:
		return x.groups[from].hash()
	}
	place, large := [3]int{from, to, depth}, to-from >= 16
	if large {
		if hash, known := x.upper[place]; known {
			return hash
		}
	}
	middle := x.split(from, to, depth)
	hash := tlog.NodeHash(x.node(from, middle, depth+1), x.node(middle, to, depth+1))
	if large {
		x.upper[place] = hash
	}
	return hash
}

// proof shows all that a seal lists under a stream.
type proof struct {
	Stream  string   `json:"stream"`
	Commits []listed `json:"commits,omitempty"`
	// Other is the group that stands where the stream would, if it has no commits and the place is not empty.
	Other *leaf       `json:"other,omitzero"`
	Path  []tlog.Hash `json:"path,omitempty"` // the siblings, from the root down
}

// listed is an entry in a proof.
type listed struct {
	Position domain.Position `json:"position"`
	Stream   string          `json:"stream"`
	Hash     tlog.Hash       `json:"hash"`
}

func (x *index) prove(stream string) proof {
	p, tag := proof{Stream: stream}, tagOf(stream)
	from, to := 0, len(x.groups)
	for depth := 0; to-from > 1; depth++ {
		if middle := x.split(from, to, depth); bit(&tag, depth) {
			p.Path, from = append(p.Path, x.node(from, middle, depth+1)), middle
		} else {
			p.Path, to = append(p.Path, x.node(middle, to, depth+1)), middle
		}
	}
	switch {
	case from == to:
	case x.groups[from].Tag != tag:
		p.Other = &x.groups[from].leaf
	default:
		for _, e := range x.groups[from].entries {
			p.Commits = append(p.Commits, listed{e.position, e.stream, e.hash})
		}
	}
	return p
}

// root returns the root of the only index in which the proof holds.
func (p *proof) root() (hash tlog.Hash, _ error) {
	tag := tagOf(p.Stream)
	switch {
	case len(p.Path) > 8*len(tag), p.Other != nil && (p.Other.Tag == tag || len(p.Commits) > 0):
		return hash, errors.New("the proof is malformed")
	case p.Other != nil:
		hash = p.Other.hash()
	case len(p.Commits) > 0:
		entries := make([]*entry, len(p.Commits))
		for i, c := range p.Commits {
			entries[i] = &entry{position: c.Position, hash: c.Hash, stream: c.Stream}
		}
		hash = (&leaf{tag, digestOf(entries)}).hash()
	}
	for depth, sibling := range slices.Backward(p.Path) {
		if bit(&tag, depth) {
			hash = tlog.NodeHash(sibling, hash)
		} else {
			hash = tlog.NodeHash(hash, sibling)
		}
	}
	return hash, nil
}

// summary is a seal as a record of the tree.
type summary struct {
	Number  int64           `json:"number"`
	Commits int             `json:"commits"`
	First   domain.Position `json:"first"`
	Last    domain.Position `json:"last"`
	Index   tlog.Hash       `json:"index"`
}

// summarize needs at least one entry.
func summarize(number int64, entries []entry, x *index) summary {
	return summary{number, len(entries), entries[0].position, entries[len(entries)-1].position, x.root()}
}

func (s summary) record() string {
	return fmt.Sprintf("seal %d\ncommits %d\npositions %d %d\nindex %s\n", s.Number, s.Commits, s.First, s.Last, s.Index)
}

func (s summary) root() tlog.Hash { return tlog.RecordHash([]byte(s.record())) }

// tree is the Merkle tree over the seals. It takes 64 bytes for each.
type tree struct {
	size   int64
	stored []tlog.Hash
}

func (t *tree) ReadHashes(indexes []int64) ([]tlog.Hash, error) {
	hashes := make([]tlog.Hash, len(indexes))
	for i, index := range indexes {
		hashes[i] = t.stored[index]
	}
	return hashes, nil
}

func (t *tree) add(root tlog.Hash) {
	hashes, _ := tlog.StoredHashesForRecordHash(t.size, root, t) // only ReadHashes could fail
	t.size, t.stored = t.size+1, append(t.stored, hashes...)
}

// root is that of the first seals. Size must not be above the tree's.
func (t *tree) root(size int64) tlog.Hash {
	hash, _ := tlog.TreeHash(size, t) // only ReadHashes could fail
	return hash
}

func (t *tree) leaf(number int64) tlog.Hash { return t.stored[tlog.StoredHashIndex(0, number)] }

// holds reports whether the tree begins with the one that a checkpoint signs.
func (t *tree) holds(c *Checkpoint) bool { return c.seals <= t.size && t.root(c.seals) == c.root }
