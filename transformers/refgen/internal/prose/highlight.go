package prose

import (
	"io"
	"slices"
	"strings"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/formatters/html"
	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/renderer"

	"ex/compiler/model"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// TokenType returns how a kind of token is highlighted. [chroma.StandardTypes] has its CSS class.
func TokenType(kind syntax.TokenKind) chroma.TokenType {
	switch kind {
	case syntax.LineComment, syntax.BlockComment, syntax.ForeignComment:
		return chroma.Comment
	case syntax.Number, syntax.ForeignNumber, syntax.KwTrue, syntax.KwFalse, syntax.KwNull, syntax.KwNone:
		return chroma.LiteralNumber
	case syntax.Char, syntax.String, syntax.MultilineString, syntax.TemplateText, syntax.TemplateResume, syntax.ForeignString:
		return chroma.LiteralString
	case syntax.Annotation, syntax.MacroName, syntax.Lifetime:
		return chroma.NameDecorator
	case syntax.ForeignTag:
		return chroma.NameTag
	case syntax.ForeignAttribute:
		return chroma.NameAttribute
	case syntax.ForeignKeyword:
		return chroma.Keyword
	}
	switch {
	case kind.IsPrimitiveType():
		return chroma.KeywordType
	case kind.IsKeyword():
		return chroma.Keyword
	}
	return chroma.Text
}

// A highlighter has chroma format the tokens of the target language's own lexer.
type highlighter struct {
	formatter *html.Formatter
	style     *chroma.Style
}

func (h *highlighter) write(to io.Writer, tokens []chroma.Token) error {
	if h.formatter == nil {
		// The site's style sheet colours the classes, so the style is empty.
		h.formatter = html.New(html.WithClasses(true), html.PreventSurroundingPre(true))
		h.style = chroma.MustNewStyle("site", nil)
	}
	return h.formatter.Format(to, h.style, chroma.Literator(tokens...))
}

// tokenize returns code as one piece of text unless it is in the target's language. Code that names
// no language counts as that if it parses.
func tokenize(language model.Language, label, code string) []chroma.Token {
	plain := []chroma.Token{{Type: chroma.Text, Value: code}}
	name := strings.ReplaceAll(language.Name(), " ", "")
	if label != "" && !strings.EqualFold(label, name) && "."+label != language.Extension() {
		return plain
	}
	file := source.NewFile("example", code)
	tree := language.ParseFragment(file, model.StatementsFragment)
	if label == "" && tree.Diagnostics.HasErrors() {
		if asDeclarations := language.ParseFragment(file, model.DeclarationsFragment); len(asDeclarations.Diagnostics) > 0 {
			return plain
		}
	}
	pieces := slices.Concat(tree.Tokens, tree.Comments)
	slices.SortStableFunc(pieces, func(a, b syntax.Token) int { return int(a.Start) - int(b.Start) })
	var tokens []chroma.Token
	var at uint32
	for _, piece := range pieces {
		if kind := TokenType(piece.Kind); kind != chroma.Text && piece.Start >= at {
			tokens = append(tokens, chroma.Token{Type: chroma.Text, Value: code[at:piece.Start]})
			tokens = append(tokens, chroma.Token{Type: kind, Value: tree.Text(piece)})
			at = piece.End()
		}
	}
	return append(tokens, chroma.Token{Type: chroma.Text, Value: code[at:]})
}

// renderCode renders a code block for goldmark.
func (r *Renderer) renderCode(to io.Writer, source []byte, node ast.Node, entering bool, _ renderer.Context) (ast.WalkStatus, error) {
	if !entering {
		_, err := io.WriteString(to, "</code></pre>\n")
		return ast.WalkContinue, err
	}
	if _, err := io.WriteString(to, `<pre class="chroma"><code>`); err != nil {
		return ast.WalkStop, err
	}
	block := node.(*ast.CodeBlock)
	label, _ := block.Language(source)
	return ast.WalkContinue, r.code.write(to, tokenize(r.language, label, block.Value.Str(source)))
}
