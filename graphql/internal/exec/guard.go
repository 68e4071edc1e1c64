package exec

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/lexer"
	"github.com/vektah/gqlparser/v2/parser"
	"github.com/vektah/gqlparser/v2/validator"
	"github.com/vektah/gqlparser/v2/validator/rules"
)

// The limits of a request.
const (
	MaxQueryBytes     = 1 << 20
	MaxTokens         = 15_000
	MaxNesting        = 64 // of brackets, in the query or its variables
	MaxVariableTokens = 500_000
	MaxFragments      = 200
	MaxSelections     = 2000 // with fragments expanded
	MaxRepeats        = 100  // of one field in one place; validation compares them pairwise
	MaxDepth          = 20
	MaxCost           = 500_000
	MaxPage           = 1000
	DefaultPage       = 100
	MaxAnswerValues   = 1_000_000
	MaxAnswerBytes    = 64 << 20
	maxErrors         = 100
	maxNameBytes      = 256
)

// parse returns a valid document. Each step bounds the work of the next.
func (s *Schema) parse(query string) (*ast.QueryDocument, []*Error) {
	if len(query) > MaxQueryBytes {
		return nil, []*Error{Errorf(LimitExceeded, "the query has %d bytes; the limit is %d. Send large values as variables", len(query), MaxQueryBytes)}
	}
	source := &ast.Source{Input: query}
	if err := scan(source); err != nil {
		return nil, []*Error{err}
	}
	doc, err := parser.ParseQuery(source)
	if err != nil {
		return nil, []*Error{fromParser(ParseFailed, err)}
	}
	if err := measure(doc); err != nil {
		return nil, []*Error{err}
	}
	var faults []*Error
	for _, fault := range validator.ValidateWithRules(s.sdl, doc, rules.NewDefaultRules()) {
		if len(faults) < maxErrors {
			faults = append(faults, fromParser(ValidationFailed, fault))
		}
	}
	return doc, faults
}

func scan(source *ast.Source) *Error {
	lex, nesting := lexer.New(source), 0
	for range MaxTokens + 1 {
		token, err := lex.ReadToken()
		if err != nil {
			return fromParser(ParseFailed, err)
		}
		switch token.Kind {
		case lexer.EOF:
			return nil
		case lexer.Name:
			if len(token.Value) > maxNameBytes {
				return Errorf(LimitExceeded, "a name has %d bytes; the limit is %d", len(token.Value), maxNameBytes).at(&token.Pos)
			}
		case lexer.BraceL, lexer.BracketL, lexer.ParenL:
			nesting++
			if nesting > MaxNesting {
				return Errorf(LimitExceeded, "the query's brackets nest deeper than the limit of %d", MaxNesting).at(&token.Pos)
			}
		case lexer.BraceR, lexer.BracketR, lexer.ParenR:
			nesting = max(nesting-1, 0)
		}
	}
	return Errorf(LimitExceeded, "the query has more tokens than the limit of %d. Send long lists as variables", MaxTokens)
}

// expansion counts a document's selections as if its fragments were written out.
type expansion struct {
	doc        *ast.QueryDocument
	selections int
	repeats    map[string]int // by path in the answer
	used       map[*ast.FragmentDefinition]bool
}

func measure(doc *ast.QueryDocument) *Error {
	if len(doc.Fragments) > MaxFragments {
		return Errorf(LimitExceeded, "the query has %d fragments; the limit is %d", len(doc.Fragments), MaxFragments)
	}
	e := expansion{doc: doc, used: map[*ast.FragmentDefinition]bool{}}
	for _, operation := range doc.Operations {
		e.repeats = map[string]int{}
		if err := e.walk(operation.SelectionSet, "", 1, nil); err != nil {
			return err
		}
	}
	for _, fragment := range doc.Fragments {
		if !e.used[fragment] {
			return Errorf(ValidationFailed, "the fragment %q is never used, or is defined twice", fragment.Name).at(fragment.Position)
		}
	}
	return nil
}

func (e *expansion) walk(set ast.SelectionSet, path string, depth int, inside []string) (err *Error) {
	for _, selection := range set {
		e.selections++
		if e.selections > MaxSelections {
			return Errorf(LimitExceeded, "with its fragments expanded, the query selects more fields than the limit of %d", MaxSelections)
		}
		switch selection := selection.(type) {
		case *ast.Field:
			here := path + "." + selection.Alias
			e.repeats[here]++
			if e.repeats[here] > MaxRepeats {
				return Errorf(LimitExceeded, "the query repeats %s more often than the limit of %d", here[1:], MaxRepeats).at(selection.Position)
			}
			if depth > MaxDepth {
				return Errorf(LimitExceeded, "the query's depth is over the limit of %d", MaxDepth).at(selection.Position)
			}
			err = e.walk(selection.SelectionSet, here, depth+1, inside)
		case *ast.InlineFragment:
			err = e.walk(selection.SelectionSet, path, depth, inside)
		case *ast.FragmentSpread:
			if slices.Contains(inside, selection.Name) {
				return Errorf(ValidationFailed, "the fragment %q spreads itself", selection.Name).at(selection.Position)
			}
			if fragment := e.doc.Fragments.ForName(selection.Name); fragment != nil {
				e.used[fragment] = true
				err = e.walk(fragment.SelectionSet, path, depth, append(inside, selection.Name))
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// readVariables decodes variables once it knows that they are few enough.
func readVariables(text jsontext.Value) (variables map[string]any, _ *Error) {
	if len(text) == 0 {
		return nil, nil
	}
	tokens := jsontext.NewDecoder(bytes.NewBuffer(text))
	for count := 0; count == 0 || tokens.StackDepth() > 0; count++ {
		if _, err := tokens.ReadToken(); err != nil {
			return nil, Errorf(BadRequest, "the variables are not JSON: %v", err)
		}
		if count > MaxVariableTokens || tokens.StackDepth() > MaxNesting {
			return nil, Errorf(LimitExceeded, "the variables pass the limit of %d JSON tokens, nested %d deep", MaxVariableTokens, MaxNesting)
		}
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&variables); err != nil {
		return nil, Errorf(BadRequest, "the variables must be a JSON object")
	}
	return variables, nil
}
