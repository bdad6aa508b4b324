package macros_test

import (
	"fmt"
	"strings"
	"testing"

	"ex/compiler/syntax"
)

func TestSemanticTokens(t *testing.T) {
	ctx := load(t, "", `#universal A(props) { return /* c */ <B c="d">e {props.f + ${g}}</B> }`)
	shown := map[syntax.TokenKind][]string{}
	for _, token := range ctx.SemanticTokens(ctx.Parse()[0]) {
		shown[token.Kind] = append(shown[token.Kind], token.Span.Text())
	}
	for kind, want := range map[syntax.TokenKind]string{
		syntax.MacroName: "#universal", syntax.ForeignKeyword: "return", syntax.ForeignComment: "/* c */",
		syntax.ForeignTag: "< B > </ B >", syntax.ForeignAttribute: "c f", syntax.ForeignString: `"d"`,
		syntax.ForeignText: "e", syntax.Identifier: "A props g",
	} {
		expect(t, kind.String(), strings.Join(shown[kind], " "), want)
	}
}

func TestFoldingRanges(t *testing.T) {
	ctx := load(t, "", `func f() {
    #html {
        <ul>
            <br> <li>One line</li>
            @{if(a) {
                #css {
                    a {
                        top: 0;
                    }
                }
            }}
            <!-- A comment
                 of two lines -->
            <Item
                a="b" />
        </ul>
    }
}`)
	var lines []string
	for _, fold := range ctx.FoldingRanges(ctx.Parse()[0]) {
		lines = append(lines, fmt.Sprintf("%d-%d", fold.Position().Line, fold.File.Position(fold.End).Line))
	}
	expect(t, "folds", strings.Join(lines, " "), "2-17 3-16 5-11 6-10 7-9 12-13 14-15")
}
