package exec

import (
	"slices"

	"github.com/graphql-go/graphql"
)

// isFlat reports whether a field is one object of which only leaves are selected, none of them resolved in batches.
func isFlat(st *step) bool {
	nested := func(child *step) bool {
		return len(child.children) > 0 || child.resolver != nil && child.resolver.one == nil
	}
	return st.Definition.Type.Elem == nil && len(st.children) > 0 && !slices.ContainsFunc(st.children, nested)
}

// executeFlat is execute for a flat field. It is run for every event of a subscription,
// and graphql-go would spend most of that time on a goroutine and on its own plan.
func (r *run) executeFlat(st *step) any {
	path := &graphql.ResponsePath{Key: st.Alias}
	source := r.resolveOne(st, path, root{r.item})
	if source == nil {
		return nil
	}
	object := make(map[string]any, len(st.children))
	for _, child := range st.children {
		if child.resolver != nil {
			object[child.Alias] = r.resolveOne(child, path.WithKey(child.Alias), source)
		}
	}
	return object
}
