package policy

import (
	"errors"
	"fmt"
	"strings"

	"ex/compiler/diag"
	"ex/compiler/model"
	"ex/compiler/source"
	"ex/compiler/syntax"
	"ex/internal/settings"
)

// marker is the first word of a comment that allows a code.
const marker = "ex:allow"

// An allowance is a comment that allows one code on one line: its own if it follows code, and otherwise the next with code.
//
//	// ex:allow W1001 the debugger reads it
//	let trace = steps()
type allowance struct {
	comment source.Span
	code    diag.Code
	// fault says why the comment allows nothing.
	fault error
	// The lines are those on which an allowed diagnostic starts. They are several only where annotations come first.
	firstLine, lastLine int
}

func allowancesIn(file *source.File, language model.Language) []allowance {
	if !strings.Contains(file.Text, marker) {
		return nil
	}
	// Only a lexer can tell a comment from the same characters in a string.
	tree := language.ParseFragment(file, model.DeclarationsFragment)
	var found []allowance
	for _, comment := range tree.Comments {
		text := strings.TrimRight(tree.Text(comment), " \t\r")
		if !strings.Contains(text, marker) {
			continue
		}
		body := strings.TrimLeft(text, "/*!")
		words := strings.Fields(body)
		if words[0] != marker {
			continue
		}
		a := allowance{comment: file.Span(comment.Start, comment.Start+uint32(len(text)))}
		if strings.TrimSuffix(text, body) == "//" {
			a.code, a.fault = allowedCode(words[1:])
		} else {
			a.fault = errors.New("it has to start with `// " + marker + "`")
		}
		a.firstLine, a.lastLine = linesOf(tree, comment)
		found = append(found, a)
	}
	return found
}

// Allow returns the edit that allows a diagnostic by a comment on a new line above it. It reports false if the code
// cannot be silenced, or if a comment there would be text, as in a string or a macro.
func Allow(d diag.Diagnostic, tree *syntax.Tree) (source.Edit, bool) {
	file := tree.File
	number := d.Span.Position().Line
	line := file.Line(number)
	indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	start := file.LineStarts()[number-1] + uint32(len(indent))
	isCode := tree.Tokens[tree.TokenAt(start)].Start == start
	for node := tree.NodeAt(start); node.Exists(); node = node.Parent() {
		isText := node.Kind() == syntax.KindMacro || node.Kind() == syntax.KindTemplate
		isCode = isCode && (!isText || node.Span().Start >= start)
	}
	lineEnd := "\n"
	if strings.Contains(file.Text, "\r\n") {
		lineEnd = "\r\n"
	}
	comment := "// " + marker + " " + string(d.Code) + lineEnd + indent
	return source.Edit{Span: file.Span(start, start), Text: comment}, isCode && settings.CanSilence(d.Code)
}

func allowedCode(words []string) (diag.Code, error) {
	if len(words) == 0 {
		return "", errors.New("it names no code")
	}
	code := strings.TrimSuffix(words[0], ":")
	if strings.Contains(code, ",") || len(words) > 1 && settings.IsCode(words[1]) {
		return "", errors.New("a comment allows one code; give each its own")
	}
	err := settings.CheckCode(code)
	if err != nil {
		return "", err
	}
	if !settings.CanSilence(diag.Code(code)) {
		return "", fmt.Errorf("%s says that a run has not done what was asked", code)
	}
	return diag.Code(code), nil
}

func linesOf(tree *syntax.Tree, comment syntax.Token) (first, last int) {
	lineOf := func(offset uint32) int { return tree.File.Position(offset).Line }
	next := tree.TokenAt(comment.End())
	line := lineOf(comment.Start)
	if next > 0 && lineOf(tree.Tokens[next-1].End()) == line {
		return line, line
	}
	start := tree.Tokens[next].Start
	first = lineOf(start)
	for strings.HasPrefix(tree.File.Text[start:], "@") { // finding a node costs a pass over the file's declarations
		node := tree.NodeAt(start)
		if node.Kind() != syntax.KindAnnotation || node.Span().Start != start {
			break
		}
		start = tree.Tokens[node.Last()+1].Start
	}
	return first, lineOf(start)
}

func (r *fileRules) allow(allowances []allowance) {
	r.allowances = allowances
	if len(allowances) == 0 {
		return
	}
	r.allowed = map[codeOnLine]*allowance{}
	for index, a := range allowances {
		for line := a.lastLine; line >= a.firstLine && r.allowed[codeOnLine{a.code, line}] == nil; line-- {
			r.allowed[codeOnLine{a.code, line}] = &allowances[index]
		}
	}
}

// allowanceFor returns the comment that allows a diagnostic of the file, or nil.
func (r *fileRules) allowanceFor(d diag.Diagnostic) *allowance {
	if len(r.allowances) == 0 {
		return nil
	}
	return r.allowed[codeOnLine{d.Code, d.Span.Position().Line}]
}
