package lsp

import (
	"context"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"ex/compiler/model"
	"ex/compiler/source"
	"ex/internal/host"
)

func (r *request) SignatureHelp(_ context.Context, params *protocol.SignatureHelpParams) (*protocol.SignatureHelp, error) {
	file, offset, err := r.locate(params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	callees, active := host.Of(file.Context).Callees(file.Path(), offset)
	if len(callees) == 0 {
		return nil, nil
	}
	help := new(protocol.SignatureHelp)
	for index, callee := range callees {
		signature := r.signatureOf(file.Program.Language, callee)
		signature.ActiveParameter = protocol.NewNullable(uint32(active[index]))
		help.Signatures = append(help.Signatures, signature)
		// Of several constructors, the first with room for the argument is shown.
		if help.ActiveSignature == nil && active[index] < len(callee.Params) {
			help.ActiveSignature = new(uint32(index))
			help.ActiveParameter = signature.ActiveParameter
		}
	}
	return help, nil
}

// signatureOf shows a callee with the types that it has at the call, which its declaration may not spell.
func (r *request) signatureOf(language model.Language, callee host.Candidate) protocol.SignatureInformation {
	var doc model.Doc
	if callee.Symbol != nil {
		doc = callee.Symbol.Doc()
	}
	signature := protocol.SignatureInformation{Documentation: markdownOrNil(doc.Text)}
	var label strings.Builder
	label.WriteString(callee.Name + "(")
	for index, param := range callee.Params {
		if index > 0 {
			label.WriteString(", ")
		}
		start := r.encoding.Width(label.String())
		label.WriteString(parameterLabel(language, param))
		if callee.Type.IsVariadic() && index == len(callee.Params)-1 {
			label.WriteString("...")
		}
		signature.Parameters = append(signature.Parameters, protocol.ParameterInformation{
			Label:         protocol.ParameterInformationLabelTuple{start, r.encoding.Width(label.String())},
			Documentation: markdownOrNil(parameterDoc(doc, param.Name)),
		})
	}
	label.WriteString(")")
	if result := callee.Type.Result(); result != nil {
		label.WriteString(": " + language.FormatType(result))
	}
	signature.Label = label.String()
	return signature
}

func parameterLabel(language model.Language, param host.Candidate) string {
	label := language.FormatType(param.Type)
	if param.Name != "" {
		label = param.Name + ": " + label
	}
	if param.Symbol != nil && param.Symbol.File != nil && param.Symbol.Node().Value().Exists() {
		label += " = " + strings.Join(strings.Fields(param.Symbol.Node().Value().Text()), " ")
	}
	return label
}

func parameterDoc(doc model.Doc, name string) string {
	for _, tag := range doc.Tags {
		if slices.ContainsFunc(tag.Params, func(described source.Span) bool { return described.Text() == name }) {
			return tag.Text
		}
	}
	return ""
}
