package lsp

import (
	"context"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/source"
	"ex/compiler/view"
)

const (
	// signatureWidth is the width from which a signature has a line for each parameter.
	signatureWidth = 80
	// maxValueSize is how many bytes of a constant's value are shown.
	maxValueSize = 200
)

func (r *request) Hover(_ context.Context, params *protocol.HoverParams) (*protocol.Hover, error) {
	s, err := r.subjectAt(params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	if target := s.Resolved(); target.File != nil {
		s.Symbol = target
	}
	signature := signatureOf(s.Symbol)
	facts, err := r.factsAbout(s, signature)
	if err != nil {
		return nil, err
	}
	content := &protocol.MarkupContent{Kind: protocol.MarkupKindPlainText}
	if r.features.markdown {
		content.Kind = protocol.MarkupKindMarkdown
		signature = codeBlock(s.in.Program.Language, signature)
	}
	content.Value = paragraphs(signature, strings.Join(facts, " · "), describeDoc(s.Symbol))
	return &protocol.Hover{Contents: content, Range: new(r.rangeOf(s.node.Span()))}, nil
}

func signatureOf(symbol *model.Symbol) string {
	if signature := symbol.Signature(); len(signature) > 0 {
		return signature.Block(signatureWidth)
	}
	return symbol.Kind.String() + " " + symbol.Name
}

// factsAbout returns what a signature does not show: a type or a value that it does not spell, its place and its platforms.
func (r *request) factsAbout(s subject, signature string) (facts []string, err error) {
	language := s.in.Program.Language
	isValue := s.Kind == model.Variable || s.Kind == model.Constant || s.Kind == model.Field || s.Kind == model.Parameter
	if t := s.typeHere(); t != nil && (isValue || len(s.in.TypeArgsOf(s.node)) > 0 && s.Kind.IsCallable()) {
		if spelled := language.FormatType(t); !strings.Contains(signature, ": "+spelled) {
			facts = append(facts, "type "+codeSpan(spelled))
		}
	}
	if s.File == nil {
		return append(facts, "built into "+language.Name()), nil
	}
	if value := s.File.ConstantOf(s.Node()); value != nil && !strings.HasSuffix(signature, "= "+value.ExactString()) {
		facts = append(facts, "value "+codeSpan(source.Abridge(value.String(), maxValueSize, "…")))
	}
	if s.Is(model.Local) {
		return facts, nil
	}
	if owner := s.Owner(); owner != nil && owner.Name != "" {
		facts = append(facts, "in "+codeSpan(s.in.Program.QualifiedName(owner)))
	}
	facts = append(facts, "module "+codeSpan(s.File.Module.Name))
	condition, err := conditionOf(s)
	if !condition.Always() && condition.Possible() && err == nil {
		facts = append(facts, "only if "+codeSpan(condition.String()))
	}
	return facts, r.snapshot.Context().Err() // past a limit, the platforms are left out
}

// conditionOf returns the configurations in which any declaration of a subject's symbol is compiled.
func conditionOf(s subject) (module.Condition, error) {
	all := s.in.Project.Context().View()
	file := all.FileOf(s.File)
	if file == nil {
		return module.Condition{}, nil
	}
	condition, err := all.ConditionOf(file, s.Node())
	if err != nil || condition.Always() {
		return condition, err
	}
	symbol, err := all.SymbolOf(view.Declaration{Symbol: s.Symbol, Program: s.in.Program, Condition: condition})
	return symbol.Condition, err
}

// describeDoc returns a symbol's comment as Markdown, with a paragraph for each tag. A parameter has its function's tag.
func describeDoc(symbol *model.Symbol) string {
	switch {
	case symbol.File == nil:
		return ""
	case symbol.Is(model.Local): // a comment above a local is about the code there
		return tagOfParameter(symbol)
	}
	doc := symbol.Doc()
	for _, base := range symbol.Overrides() {
		if doc.IsEmpty() && base.File != nil {
			doc = base.Doc()
		}
	}
	parts := []string{doc.Text}
	for _, tag := range doc.Tags {
		words := []string{"*@" + tag.Name + "*"}
		for _, param := range tag.Params {
			words = append(words, codeSpan(param.Text()))
		}
		parts = append(parts, strings.Join(append(words, tag.Text), " "))
	}
	return paragraphs(parts...)
}

func tagOfParameter(symbol *model.Symbol) string {
	if symbol.Kind != model.Parameter && symbol.Kind != model.TypeParam || symbol.Parent == nil || symbol.Parent.File == nil {
		return ""
	}
	return parameterDoc(symbol.Parent.Doc(), symbol.Name)
}

// paragraphs joins the parts that are not empty.
func paragraphs(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n\n")
}

// codeBlock returns Markdown that shows code as it is. Its language is named as in editors/vscode.
func codeBlock(language model.Language, code string) string {
	fence := fenceFor(code, "```")
	return fence + strings.ToLower(strings.ReplaceAll(language.Name(), " ", "")) + "\n" + code + "\n" + fence
}

// codeSpan returns Markdown that shows a line of code as it is.
func codeSpan(code string) string {
	fence := fenceFor(code, "`")
	if fence != "`" {
		code = " " + code + " "
	}
	return fence + source.Printable(code) + fence
}

// fenceFor lengthens a run of backticks until some code does not have it.
func fenceFor(code, fence string) string {
	for strings.Contains(code, fence) {
		fence += fence
	}
	return fence
}
