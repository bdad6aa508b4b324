package lsp

import (
	"context"
	"path/filepath"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"ex/compiler/model"
	"ex/compiler/source"
	"ex/compiler/syntax"
	"ex/compiler/view"
)

// A relation gives the symbols that stand in it to one of a program.
type relation func(*model.Program, *model.Symbol) []*model.Symbol

// related returns what a relation gives for a subject in any project and configuration, each declaration once, in order.
func (r *request) related(s subject, relation relation) ([]*model.Symbol, error) {
	if s.File == nil {
		return relation(s.in.Program, s.Symbol), nil
	}
	counterparts, err := r.counterparts(s)
	if err != nil {
		return nil, err
	}
	found := relation(s.in.Program, s.Symbol)
	for _, c := range counterparts {
		configs, err := c.all.Configurations()
		if err := r.tolerateLimit(err); err != nil {
			return nil, err
		}
		key := c.Key()
		for _, config := range configs {
			program := c.project.In(&config).Analyze()
			for _, symbol := range program.FindAll(program.QualifiedName(c.Symbol)) {
				if symbol.Key() == key {
					found = append(found, relation(program, symbol)...)
				}
			}
		}
	}
	return distinctSymbols(found), nil
}

func distinctSymbols(symbols []*model.Symbol) []*model.Symbol {
	symbols = slices.DeleteFunc(slices.Clone(symbols), func(symbol *model.Symbol) bool { return symbol == nil || symbol.File == nil })
	compare := func(a, b *model.Symbol) int { return a.Span().Compare(b.Span()) }
	slices.SortStableFunc(symbols, compare)
	return slices.CompactFunc(symbols, func(a, b *model.Symbol) bool { return compare(a, b) == 0 })
}

// Implementation gives a type's impls, and all that derive from a type or override a member, directly or not.
func (r *request) Implementation(_ context.Context, params *protocol.ImplementationParams) (protocol.DefinitionResult, error) {
	s, err := r.subjectAt(params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	found, err := r.related(s, func(program *model.Program, symbol *model.Symbol) []*model.Symbol {
		return slices.Concat(program.Descendants(symbol), program.Impls(symbol))
	})
	return r.locationsOf(placesOf(found...)), err
}

// itemOf describes a symbol that a file declares. The items of both hierarchies have the same fields.
func (r *request) itemOf(symbol *model.Symbol) protocol.CallHierarchyItem {
	name := r.locationOf(symbol.Span())
	return protocol.CallHierarchyItem{
		Name: labelOf(symbol), Kind: kindOf(symbol), Tags: tagsOf(symbol), Detail: new(symbol.Signature().String()),
		URI: name.URI, Range: r.rangeOf(extentOf(symbol)), SelectionRange: name.Range,
	}
}

// subjectOfItem finds the symbol of an item again, since no symbol outlives its snapshot.
func (r *request) subjectOfItem(name uri.URI, selection protocol.Range) (subject, error) {
	file, offset, err := r.locate(protocol.TextDocumentPositionParams{TextDocument: protocol.TextDocumentIdentifier{URI: name}, Position: selection.Start})
	if err != nil {
		return subject{}, err
	}
	if s, err := subjectIn(file, offset); err == nil {
		return s, nil
	}
	node := file.Tree.NodeAt(offset) // no name is written, as for a test
	if symbol := file.Enclosing(node); symbol != nil && symbol.Span().Start == offset {
		return subject{symbol, file, node}, nil
	}
	return subject{}, errNoSymbol
}

func (r *request) PrepareTypeHierarchy(_ context.Context, params *protocol.TypeHierarchyPrepareParams) ([]protocol.TypeHierarchyItem, error) {
	s, err := r.subjectAt(params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	symbol := s.Resolved()
	if symbol == nil || symbol.File == nil || !symbol.Kind.IsType() {
		return nil, errNoSymbol
	}
	return []protocol.TypeHierarchyItem{protocol.TypeHierarchyItem(r.itemOf(symbol))}, nil
}

func (r *request) Supertypes(_ context.Context, params *protocol.TypeHierarchySupertypesParams) ([]protocol.TypeHierarchyItem, error) {
	return r.relatedTypes(params.Item, func(program *model.Program, symbol *model.Symbol) []*model.Symbol {
		bases := slices.Clone(program.Implemented(symbol))
		for _, impl := range program.Impls(symbol) {
			bases = append(bases, impl.DeclaredBases()...)
		}
		return bases
	})
}

func (r *request) Subtypes(_ context.Context, params *protocol.TypeHierarchySubtypesParams) ([]protocol.TypeHierarchyItem, error) {
	return r.relatedTypes(params.Item, func(program *model.Program, symbol *model.Symbol) (derived []*model.Symbol) {
		for _, implementer := range program.Implementers(symbol) {
			if target := implementer.Receiver(); implementer.Kind == model.Impl && target != nil && target.File != nil {
				implementer = target
			}
			derived = append(derived, implementer)
		}
		return derived
	})
}

func (r *request) relatedTypes(item protocol.TypeHierarchyItem, relation relation) ([]protocol.TypeHierarchyItem, error) {
	s, err := r.subjectOfItem(item.URI, item.SelectionRange)
	if err != nil {
		return nil, err
	}
	found, err := r.related(s, relation)
	items := []protocol.TypeHierarchyItem{}
	for _, symbol := range found {
		items = append(items, protocol.TypeHierarchyItem(r.itemOf(symbol)))
	}
	return items, err
}

func (r *request) PrepareCallHierarchy(_ context.Context, params *protocol.CallHierarchyPrepareParams) ([]protocol.CallHierarchyItem, error) {
	s, err := r.subjectAt(params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	symbol := s.Resolved()
	if symbol == nil || symbol.File == nil || !symbol.Kind.IsCallable() {
		return nil, errNoSymbol
	}
	return []protocol.CallHierarchyItem{r.itemOf(symbol)}, nil
}

// A callList gathers the places of calls, by the symbol at their other end.
type callList struct {
	ends []*model.Symbol
	// places is keyed by where that symbol is declared.
	places map[source.Position][]source.Span
}

func (l *callList) add(end *model.Symbol, at source.Span) {
	if l.places == nil {
		l.places = map[source.Position][]source.Span{}
	}
	declared := end.Span().Position()
	if l.places[declared] == nil {
		l.ends = append(l.ends, end)
	}
	l.places[declared] = append(l.places[declared], at)
}

func (r *request) rangesOfCalls(l *callList, end *model.Symbol) (ranges []protocol.Range) {
	for _, span := range distinct(l.places[end.Span().Position()]) {
		ranges = append(ranges, r.rangeOf(span))
	}
	return ranges
}

// mayRun reports whether an occurrence calls a function, or takes it as a value that can be called.
func mayRun(use model.Reference) bool {
	return use.Role != model.Definition && use.Role != model.Mention
}

func (r *request) IncomingCalls(_ context.Context, params *protocol.CallHierarchyIncomingCallsParams) ([]protocol.CallHierarchyIncomingCall, error) {
	s, err := r.subjectOfItem(params.Item.URI, params.Item.SelectionRange)
	if err != nil {
		return nil, err
	}
	uses, err := r.usesOf(s)
	if err != nil {
		return nil, err
	}
	var callers callList
	var topLevel []view.Use
	for _, use := range uses {
		switch caller := use.File.Enclosing(use.Node()); {
		case !mayRun(use.Reference):
		case caller == nil || caller.Kind == model.Namespace:
			topLevel = append(topLevel, use)
		default:
			callers.add(caller, use.Span())
		}
	}
	calls := []protocol.CallHierarchyIncomingCall{}
	for _, caller := range distinctSymbols(callers.ends) {
		calls = append(calls, protocol.CallHierarchyIncomingCall{From: r.itemOf(caller), FromRanges: r.rangesOfCalls(&callers, caller)})
	}
	return append(calls, r.callsFromFiles(topLevel)...), nil
}

// callsFromFiles shows the code that is in no declaration as its file.
func (r *request) callsFromFiles(uses []view.Use) (calls []protocol.CallHierarchyIncomingCall) {
	for _, span := range distinct(spansOf(uses, func(view.Use) bool { return true })) {
		at := r.locationOf(span)
		if len(calls) == 0 || calls[len(calls)-1].From.URI != at.URI {
			file := protocol.CallHierarchyItem{
				Name: filepath.Base(span.File.Path), Kind: protocol.SymbolKindFile, URI: at.URI,
				Range: r.rangeOf(span.File.Span(0, uint32(len(span.File.Text)))),
			}
			calls = append(calls, protocol.CallHierarchyIncomingCall{From: file})
		}
		last := &calls[len(calls)-1]
		last.FromRanges = append(last.FromRanges, at.Range)
	}
	return calls
}

func (r *request) OutgoingCalls(_ context.Context, params *protocol.CallHierarchyOutgoingCallsParams) ([]protocol.CallHierarchyOutgoingCall, error) {
	s, err := r.subjectOfItem(params.Item.URI, params.Item.SelectionRange)
	if err != nil || s.File == nil {
		return nil, err
	}
	readings, err := s.in.Project.Context().View().ReadingsAt([]syntax.Node{s.Node()})
	if err := r.tolerateLimit(err); err != nil {
		return nil, err
	}
	var callees callList
	for _, reading := range readings[0] {
		for use := range reading.File.ReferencesIn(s.Node()) {
			if callee := use.Symbol.Resolved(); mayRun(use) && callee.Kind.IsCallable() && callee.File != nil {
				callees.add(callee, use.Span())
			}
		}
	}
	calls := []protocol.CallHierarchyOutgoingCall{}
	for _, callee := range callees.ends {
		calls = append(calls, protocol.CallHierarchyOutgoingCall{To: r.itemOf(callee), FromRanges: r.rangesOfCalls(&callees, callee)})
	}
	return calls, nil
}
