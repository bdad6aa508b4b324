package lsp

import (
	"context"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"ex/compiler/model"
	"ex/compiler/syntax"
	"ex/runner/lsp/internal/workspace"
)

// maxHintedType is the length in bytes of the longest type that is shown.
const maxHintedType = 48

// A hint is text that the editor shows at an offset.
type hint struct {
	offset uint32
	label  string
	kind   protocol.InlayHintKind
}

func (r *request) InlayHint(_ context.Context, params *protocol.InlayHintParams) ([]protocol.InlayHint, error) {
	file, err := r.fileOf(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	mapper := r.mapper(file.Tree.File)
	shown := []protocol.InlayHint{}
	for _, each := range hintsIn(file, mapper.Offset(params.Range.Start), mapper.Offset(params.Range.End)) {
		shown = append(shown, protocol.InlayHint{
			Position: mapper.Position(each.offset), Label: protocol.String(each.label), Kind: each.kind,
			PaddingRight: new(each.kind == protocol.InlayHintKindParameter),
		})
	}
	return shown, nil
}

// hintsIn returns the hints between two offsets, in source order. It checks only the bodies there.
func hintsIn(file *workspace.File, start, end uint32) (hints []hint) {
	file.Tree.Root().Walk(func(node syntax.Node) bool {
		if span := node.Span(); span.End < start || end < span.Start {
			return false
		}
		switch node.Kind() {
		case syntax.KindIdent:
			hints = append(hints, typeHints(file, node)...)
		case syntax.KindCall:
			hints = append(hints, parameterHints(file.File, node)...)
		default:
		}
		return true
	})
	hints = slices.DeleteFunc(hints, func(each hint) bool { return each.offset < start || end < each.offset })
	slices.SortStableFunc(hints, func(a, b hint) int { return int(a.offset) - int(b.offset) })
	return hints
}

// typeHints returns the type of the variable that a name declares, unless the code shows it.
func typeHints(file *workspace.File, name syntax.Node) []hint {
	use, _ := file.ReferenceOf(name)
	if use.Role != model.Definition || use.Symbol.Type == nil || use.Symbol.Name == "_" {
		return nil
	}
	if kind := use.Symbol.Kind; kind != model.Variable && kind != model.Constant && kind != model.Parameter {
		return nil
	}
	declaration := name.Parent()
	if declaration.Type().Exists() || declaration.Has(syntax.FlagImplicit) && declaration.Kind() == syntax.KindParam {
		return nil
	}
	text := file.Program.Language.FormatType(use.Symbol.Type)
	if name.Token().Kind != syntax.Identifier || len(text) > maxHintedType ||
		declaration.Name() == name && showsType(file.File, declaration.Value()) {
		return nil
	}
	return []hint{{name.Span().End, ": " + text, protocol.InlayHintKindType}}
}

// showsType reports whether a value is written with its type, or is a literal.
func showsType(file *model.File, value syntax.Node) bool {
	value = value.Unparen()
	switch value.Kind() {
	case syntax.KindLiteral, syntax.KindCast, syntax.KindLambda:
		return true
	case syntax.KindCall:
		callee := file.SymbolOf(value.Operand()).Resolved()
		return callee != nil && callee.Kind.IsType()
	default:
		return value.Type().Exists()
	}
}

// parameterHints returns the name of the parameter for each literal argument of a call that has several.
func parameterHints(file *model.File, call syntax.Node) (hints []hint) {
	if call.Args().Len() < 2 {
		return nil
	}
	function := file.TypeOf(call.Operand()).Underlying()
	declared := file.SymbolOf(call.Operand()).Resolved()
	if declared == nil || function.Kind() != model.FunctionType || len(declared.Params()) < len(function.Params()) {
		return nil
	}
	params := declared.Params()[len(declared.Params())-len(function.Params()):]
	if function.IsVariadic() && len(params) > 0 {
		params = params[:len(params)-1]
	}
	for index, param := range params {
		argument := call.Args().At(index)
		if argument.Kind() == syntax.KindFieldInit {
			break // from a named argument on, places mean nothing
		}
		if isLiteral(argument) && len(strings.Trim(param.Name, "_")) > 1 {
			hints = append(hints, hint{argument.Span().Start, param.Name + ":", protocol.InlayHintKindParameter})
		}
	}
	return hints
}

func isLiteral(node syntax.Node) bool {
	if node.Kind() == syntax.KindUnary {
		node = node.Operand()
	}
	return node.Kind() == syntax.KindLiteral
}
