package postgres

import (
	"encoding/binary"
	"math"
)

// keptParameterBytes is the largest buffer that is kept for the next statement.
const keptParameterBytes = 2 << 20

// parameters is a statement's arguments in PostgreSQL's binary format. The driver would allocate
// for every element of an array, and grow a new buffer for every statement.
type parameters struct {
	data   []byte
	ends   []int // of each argument in data; one without bytes is null
	values [][]byte
}

func (p *parameters) reset() {
	clear(p.values)
	if cap(p.data) > keptParameterBytes {
		p.data = nil
	}
	p.data, p.ends, p.values = p.data[:0], p.ends[:0], p.values[:0]
}

// list returns the arguments, which are valid until the next reset.
func (p *parameters) list() [][]byte {
	start := 0
	for _, end := range p.ends {
		var value []byte
		if end > start {
			value = p.data[start:end]
		}
		p.values, start = append(p.values, value), end
	}
	return p.values
}

// scalar adds an argument.
func (p *parameters) scalar(value []byte) {
	p.data = append(p.data, value...)
	p.ends = append(p.ends, len(p.data))
}

// array adds an argument whose elements are written by the methods below. An empty one is null.
func (p *parameters) array(elementType uint32, length int, element func(i int)) {
	if length > 0 {
		const dimensions, flags, lowerBound = 1, 0, 1 // the server sees for itself whether there are nulls
		for _, word := range [...]uint32{dimensions, flags, elementType, uint32(length), lowerBound} {
			p.word(word)
		}
		for i := range length {
			element(i)
		}
	}
	p.ends = append(p.ends, len(p.data))
}

func (p *parameters) word(n uint32) { p.data = binary.BigEndian.AppendUint32(p.data, n) }

func (p *parameters) null() { p.word(math.MaxUint32) }

func (p *parameters) bytes(value []byte) {
	if value == nil {
		p.null()
		return
	}
	p.word(uint32(len(value)))
	p.data = append(p.data, value...)
}

func (p *parameters) text(value string) {
	p.word(uint32(len(value)))
	p.data = append(p.data, value...)
}

func (p *parameters) int2(n int16) {
	p.word(2)
	p.data = binary.BigEndian.AppendUint16(p.data, uint16(n))
}

func (p *parameters) int4(n int) {
	p.word(4)
	p.word(uint32(n))
}

func (p *parameters) int8(n int64) {
	p.word(8)
	p.data = binary.BigEndian.AppendUint64(p.data, uint64(n))
}

func binaryBool(value bool) []byte {
	if value {
		return []byte{1}
	}
	return []byte{0}
}

func binaryInt8(n int64) []byte { return binary.BigEndian.AppendUint64(make([]byte, 0, 8), uint64(n)) }
