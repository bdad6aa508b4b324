package lsp

import (
	"context"
	"fmt"
	"regexp"
	"strings"

	"go.lsp.dev/protocol"

	"ex/compiler"
	"ex/compiler/model"
	"ex/internal/host"
)

// maxDocumented is how many of the first items have their comment, which is most of an answer's size.
const maxDocumented = 12

// decimalPoint matches a line that ends as `x = 1.` does, and not as `v1.` or `pair.0.` do.
var decimalPoint = regexp.MustCompile(`(^|[^\pL\pN_.])[0-9][0-9_]*\.$`)

func (r *request) Completion(_ context.Context, params *protocol.CompletionParams) (protocol.CompletionResult, error) {
	ctx, path, err := r.contextAt(params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	text, err := ctx.Read(path)
	if err != nil {
		return nil, err
	}
	mapper := r.mapper(text)
	offset := mapper.Offset(params.Position)
	list := &protocol.CompletionList{Items: []protocol.CompletionItem{}}
	trigger := params.Context.TriggerCharacter
	if trigger != nil && !opensList(*trigger, text.Text[:offset]) {
		return list, nil
	}
	candidates, start, isWhole := host.Of(ctx).Complete(path, offset)
	list.IsIncomplete = !isWhole
	replaced := mapper.Range(start, offset)
	for rank, candidate := range candidates {
		if trigger != nil && !suitsTrigger(*trigger, candidate) {
			continue
		}
		item := completionItem(ctx.Language(), candidate, rank)
		item.TextEdit = &protocol.TextEdit{Range: replaced, NewText: candidate.Name}
		list.Items = append(list.Items, item)
	}
	return list, nil
}

// contextAt returns the context that compiles the code at a position, or that reads the manifest there.
func (r *request) contextAt(at protocol.TextDocumentPositionParams) (*compiler.TransformerContext, string, error) {
	file, _, err := r.locate(at)
	if err == nil {
		return file.Context, file.Path(), nil
	}
	project, path, err := r.projectOf(at.TextDocument.URI)
	if err != nil {
		return nil, "", err
	}
	return project.Context(), path, nil
}

// opensList reports whether a character that was just typed may ask for a list.
// The colon before a type does not, nor does a division, a range, a decimal point or the end of a string.
func opensList(trigger, before string) bool {
	line := before[strings.LastIndexByte(before, '\n')+1:]
	inString := strings.Count(line, `"`)%2 == 1
	switch trigger {
	case ".":
		return !strings.HasSuffix(line, "..") && !decimalPoint.MatchString(line)
	case ":":
		return inString || strings.HasSuffix(line, "::")
	case "/", `"`:
		return inString || strings.HasSuffix(line, "</")
	}
	return true
}

// suitsTrigger keeps a list from opening by itself after a `<` that starts no tag.
func suitsTrigger(trigger string, candidate host.Candidate) bool {
	return trigger != "<" || candidate.Symbol != nil && candidate.Symbol.Resolved().Kind == model.Component
}

func completionItem(language model.Language, candidate host.Candidate, rank int) protocol.CompletionItem {
	item := protocol.CompletionItem{Label: candidate.Name, SortText: protocol.NewOptional(fmt.Sprintf("%03d", rank))}
	symbol := candidate.Symbol.Resolved()
	if symbol == nil {
		item.Kind = protocol.CompletionItemKindModule
		if language.IsKeyword(candidate.Name) {
			item.Kind = protocol.CompletionItemKindKeyword
		}
		return item
	}
	item.Kind = completionKind(symbol.Kind)
	if candidate.Type != nil && !symbol.Kind.IsType() {
		item.Detail = protocol.NewOptional(language.FormatType(candidate.Type))
	}
	if symbol.Is(model.Deprecated) {
		item.Tags = []protocol.CompletionItemTag{protocol.CompletionItemTagDeprecated}
	}
	if rank < maxDocumented {
		item.Documentation = markdownOrNil(symbol.Doc().Text)
	}
	return item
}

func markdownOrNil(text string) protocol.InlayHintTooltip {
	if text == "" {
		return nil
	}
	return &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: text}
}

func completionKind(kind model.SymbolKind) protocol.CompletionItemKind {
	switch kind {
	case model.Namespace:
		return protocol.CompletionItemKindModule
	case model.Struct, model.Union, model.Schema:
		return protocol.CompletionItemKindStruct
	case model.Variant, model.Enum:
		return protocol.CompletionItemKindEnum
	case model.Interface:
		return protocol.CompletionItemKindInterface
	case model.Class, model.TypeAlias, model.Component:
		return protocol.CompletionItemKindClass
	case model.TypeParam:
		return protocol.CompletionItemKindTypeParameter
	case model.Function:
		return protocol.CompletionItemKindFunction
	case model.Method, model.Destructor:
		return protocol.CompletionItemKindMethod
	case model.Constructor:
		return protocol.CompletionItemKindConstructor
	case model.Constant:
		return protocol.CompletionItemKindConstant
	case model.Field:
		return protocol.CompletionItemKindField
	case model.Case:
		return protocol.CompletionItemKindEnumMember
	default:
		return protocol.CompletionItemKindVariable
	}
}
