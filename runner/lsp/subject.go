package lsp

import (
	"errors"
	"fmt"
	"slices"

	"go.lsp.dev/protocol"

	"ex/compiler/model"
	"ex/compiler/source"
	"ex/compiler/syntax"
	"ex/compiler/view"
	"ex/runner/lsp/internal/workspace"
)

// errNoSymbol, returned from a method, is the answer null.
var errNoSymbol = errors.New("there is no symbol here")

// A subject is the symbol that a question is about, with the node that stands for it in a file.
type subject struct {
	*model.Symbol
	in   *workspace.File
	node syntax.Node
}

// subjectAt returns the symbol at a position.
func (r *request) subjectAt(at protocol.TextDocumentPositionParams) (subject, error) {
	file, offset, err := r.locate(at)
	if err != nil {
		return subject{}, err
	}
	return subjectIn(file, offset)
}

// subjectIn returns what the name at an offset means, or the name that ends there, or else the method behind an operator.
func subjectIn(file *workspace.File, offset uint32) (subject, error) {
	node := nameAt(file.Tree, offset)
	if node.Exists() {
		if symbol := file.SymbolOf(node); symbol != nil {
			return subject{symbol, file, node}, nil
		}
		return subject{}, errNoSymbol
	}
	node = file.Tree.NodeAt(offset)
	switch kind := node.Kind(); {
	case kind == syntax.KindBinary, kind == syntax.KindUnary, kind == syntax.KindIndex, kind == syntax.KindAssign:
		for use := range file.ReferencesIn(node) {
			if use.Implicit && use.ID == node.ID && use.Symbol.Kind == model.Method {
				return subject{use.Symbol, file, node}, nil
			}
		}
	case kind.IsDeclaration() && !node.Name().Exists() && offset == node.Span().Start: // such as an impl
		if symbol := file.SymbolOf(node); symbol != nil {
			return subject{symbol, file, node}, nil
		}
	}
	return subject{}, errNoSymbol
}

// nameAt returns the Ident that covers an offset or ends at it. It is absent if there is none.
func nameAt(tree *syntax.Tree, offset uint32) syntax.Node {
	if node := tree.NodeAt(offset); node.Kind() == syntax.KindIdent {
		return node
	}
	if node := tree.NodeAt(max(offset, 1) - 1); node.Kind() == syntax.KindIdent {
		return node
	}
	return tree.Node(0)
}

// queryFor names the symbol at a place as the command line does.
func queryFor(name source.Span) string {
	at := name.Position()
	return fmt.Sprintf("%s:%d:%d", at.Path, at.Line, at.Column)
}

// A counterpart is a subject's symbol as one project has it.
type counterpart struct {
	*model.Symbol
	project *workspace.Project
	all     *view.View
}

// counterparts returns the symbol in each project that has it, the subject's own first.
// Projects have symbols of their own even for a module that they share, so those are matched by their place.
func (r *request) counterparts(s subject) ([]counterpart, error) {
	home := s.in.Project
	found := []counterpart{{s.Symbol, home, home.Context().View()}}
	if s.File == nil || s.Ident == 0 || s.Is(model.Local) && s.Kind != model.Parameter {
		return found, nil
	}
	projects, err := r.snapshot.Projects()
	for _, project := range projects {
		if project.Target == home.Target {
			continue
		}
		all := project.Context().View()
		if !slices.ContainsFunc(all.Files(), func(file *view.File) bool { return file.Tree.File.Path == s.File.Path() }) {
			continue
		}
		if declaration, err := all.Find(queryFor(s.Span())); err == nil { // it fails where no configuration compiles the place
			found = append(found, counterpart{declaration.Symbol, project, all})
		}
	}
	return found, err
}

// usesOf returns every occurrence of a subject's symbol, in all projects and configurations.
func (r *request) usesOf(s subject) ([]view.Use, error) {
	counterparts, err := r.counterparts(s)
	if err != nil {
		return nil, err
	}
	var all []view.Use
	for _, c := range counterparts {
		uses, err := c.all.Uses(c.Symbol)
		if err := r.tolerateLimit(err); err != nil {
			return nil, err
		}
		all = append(all, uses...)
	}
	return all, nil
}

// tolerateLimit lets an answer that only shows things lack some configurations, and tells the user so.
func (r *request) tolerateLimit(err error) error {
	if errors.Is(err, view.ErrTooManyConfigurations) {
		r.show(protocol.MessageTypeWarning, "the answer may be incomplete: %v", err)
		return nil
	}
	return err
}
