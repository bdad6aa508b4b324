package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/refactor"
	"ex/compiler/syntax"
)

// An offer is a refactoring that may apply to the name under the cursor. Whether it does takes a verification of the
// whole project to tell, so that is left until the user has chosen it.
type offer struct {
	title string
	kind  protocol.CodeActionKind
	// subject is what the recipe is applied to.
	subject subject
	recipe  recipe
}

// An offerID finds an offer again when it is chosen.
type offerID struct {
	URI             uri.URI
	Version         int32
	Line, Character uint32
}

// refactoringsAt returns the actions for the name at a position, without their edits.
func (r *request) refactoringsAt(document protocol.TextDocumentIdentifier, at protocol.Position) (actions []*protocol.CodeAction) {
	if !r.features.lazyActions {
		return nil
	}
	s, err := r.subjectAt(protocol.TextDocumentPositionParams{TextDocument: document, Position: at})
	if err != nil {
		return nil
	}
	id, _ := json.Marshal(offerID{document.URI, r.versionOf(s.in.Path()), at.Line, at.Character}) // plain fields always encode
	for _, o := range r.offersFor(s) {
		actions = append(actions, &protocol.CodeAction{Title: o.title, Kind: &o.kind, Data: id})
	}
	return actions
}

func (r *request) versionOf(path string) int32 { return orZero(r.snapshot.Document(path)).Version }

func (r *request) CodeActionResolve(_ context.Context, action *protocol.CodeAction) (*protocol.CodeAction, error) {
	if len(action.Data) == 0 { // it is whole already
		return action, nil
	}
	var id offerID
	if err := json.Unmarshal(action.Data, &id); err != nil {
		return nil, fmt.Errorf("the action is not one of this server's: %w", err)
	}
	at := protocol.Position{Line: id.Line, Character: id.Character}
	s, err := r.subjectAt(protocol.TextDocumentPositionParams{TextDocument: protocol.TextDocumentIdentifier{URI: id.URI}, Position: at})
	if err == nil && r.versionOf(s.in.Path()) == id.Version {
		for _, o := range r.offersFor(s) {
			if o.title == action.Title {
				action.Edit, err = r.refactor(o.subject, o.recipe)
				return action, err
			}
		}
	}
	return nil, errors.New("the code has changed since the action was offered")
}

func (r *request) offersFor(s subject) []offer {
	if s.File == nil || s.File.Module.Origin != module.Own || s.Ident == 0 {
		return nil
	}
	return slices.Concat(parameterOffers(s), inlineOffers(s), r.moveOffers(s))
}

// inlineOffers returns the inlining of the function or the constant that a subject names.
func inlineOffers(s subject) []offer {
	isInlinable := s.Kind == model.Function || s.Kind == model.Method || s.Kind == model.Constant
	if !isInlinable || s.Is(model.Local) || s.node.Kind() != syntax.KindIdent {
		return nil
	}
	return []offer{{
		title: fmt.Sprintf("Inline `%s` everywhere", s.Name), kind: protocol.CodeActionKindRefactorInline, subject: s,
		recipe: func(_ model.Language, symbol string) (refactor.Refactoring, error) {
			return refactor.Inline(symbol), nil
		},
	}}
}

// moveOffers returns the move of the top-level declaration that a subject names into a new file beside its own.
func (r *request) moveOffers(s subject) []offer {
	canCreate := slices.Contains(r.features.fileOperations, protocol.ResourceOperationKindCreate)
	isTopLevel := s.Parent == nil || s.Parent.Kind == model.Namespace
	isMovable := s.Kind.IsType() || s.Kind == model.Function || s.Kind == model.Component
	if !canCreate || !isTopLevel || !isMovable || s.Is(model.Local) || s.node.Span() != s.Span() {
		return nil
	}
	name := s.Name + s.in.Program.Language.Extension()
	path := filepath.Join(filepath.Dir(s.File.Path()), name)
	if r.exists(path) {
		return nil
	}
	return []offer{{
		title: fmt.Sprintf("Move `%s` to the new file %s", s.Name, name), kind: protocol.CodeActionKindRefactorMove, subject: s,
		recipe: func(language model.Language, symbol string) (refactor.Refactoring, error) {
			return refactor.Move(language, symbol, path)
		},
	}}
}

// parameterOffers returns the changes of a function's signature that move or remove the parameter which a subject declares.
func parameterOffers(s subject) (offers []offer) {
	function := s.Parent
	if s.Kind != model.Parameter || s.node.ID != s.Ident || function == nil || !function.Kind.IsCallable() || function.Ident == 0 {
		return nil
	}
	params := function.Params()
	written := params[max(0, len(params)-len(function.Type.Params())):] // calls write no receiver among them
	at := slices.Index(written, s.Symbol)
	if at < 0 {
		return nil
	}
	add := func(title string, params []*model.Symbol) {
		var names []string
		for _, param := range params {
			names = append(names, param.Name)
		}
		offers = append(offers, offer{
			title: fmt.Sprintf(title, s.Name), kind: protocol.CodeActionKindRefactorRewrite,
			subject: subject{function, s.in, s.in.Tree.Node(function.Ident)},
			recipe: func(language model.Language, symbol string) (refactor.Refactoring, error) {
				return refactor.ChangeSignature(language, symbol, "("+strings.Join(names, ", ")+")")
			},
		})
	}
	swapped := func(other int) []*model.Symbol {
		order := slices.Clone(written)
		order[at], order[other] = order[other], order[at]
		return order
	}
	if at > 0 {
		add("Move the parameter `%s` left", swapped(at-1))
	}
	if at < len(written)-1 {
		add("Move the parameter `%s` right", swapped(at+1))
	}
	add("Remove the parameter `%s`", slices.Delete(slices.Clone(written), at, at+1))
	return offers
}
