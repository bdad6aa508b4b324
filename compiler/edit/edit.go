// Package edit changes a program's sources safely. A transformer describes [Edit]s and hands them to
// [Propose], which analyzes the result in memory, in every configuration, and then prints a diff or
// writes all of the files or none. A [Session] does the same for edits that come in several steps.
package edit

import (
	"flag"
	"regexp"
	"strings"
	"sync"

	"ex/compiler"
	"ex/compiler/internal/layout"
	"ex/compiler/internal/splice"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// Options say what becomes of verified edits. The zero value prints a diff.
type Options struct {
	// Write changes the files.
	Write bool
	// Check fails the run if a file would change.
	Check bool
	// IncludeLibs allows edits to libraries and fetched modules.
	IncludeLibs bool
	// Partial allows a change that leaves some places as they are. See [Session.Leave].
	Partial bool
}

// Flags gives a transformer --write, --partial, --check and --include-libs, and refuses --watch beside --write.
func Flags(t *compiler.Transformer) *Options {
	t.EditsSources = true
	options := new(Options)
	options.register(&t.Flags)
	return options
}

func (o *Options) register(flags *flag.FlagSet) {
	flags.BoolVar(&o.Write, "write", false, "change the files instead of printing a diff")
	flags.BoolVar(&o.Partial, "partial", false, "make the change even if some places have to be left as they are")
	flags.BoolVar(&o.Check, "check", false, "exit with status 1 if a file would change")
	flags.BoolVar(&o.IncludeLibs, "include-libs", false, "also change libraries and fetched modules")
}

// Propose verifies edits, and then prints or writes them as the options say. If the result has a new error,
// or a name that no edit touches changes its meaning, it reports why and changes nothing.
// A transformer's Run can return its result.
func Propose(ctx *compiler.TransformerContext, options *Options, edits ...Edit) error {
	session, err := Begin(ctx, options)
	if err != nil {
		return err
	}
	if err := session.Apply(edits); err != nil {
		return err
	}
	return session.Finish()
}

// An Edit puts a text in the place of a span. The functions below make the usual ones.
type Edit = source.Edit

// Rename respells one occurrence of a name, which has to keep its meaning.
func Rename(name source.Span, spelling string) Edit {
	return Edit{Span: name, Text: spelling, Kept: []splice.Kept{{From: name, End: len(spelling)}}}
}

func isRename(e Edit) bool {
	return len(e.Kept) == 1 && e.Kept[0] == splice.Kept{From: e.Span, End: len(e.Text)}
}

// Replace puts code in the place of a node. Like the functions below, it gives the lines of code the
// indentation and the line ends of that place.
func Replace(node syntax.Node, code string) Edit {
	at := node.Span()
	return Edit{Span: at, Text: layout.At(at).Indented(code)}
}

// InsertBefore adds code as a line of its own before a statement or a declaration, above its comments.
// An annotation or a comment is meant for the node, and goes below them.
func InsertBefore(node syntax.Node, code string) Edit {
	at := node.Span()
	start := at.Start
	if !aboutWhatFollows().MatchString(code) {
		start = layout.WithComments(node, node).Start
	}
	return insert(at.File, start, layout.At(at).Indented(code+"\n")+layout.At(at).Indent)
}

// aboutWhatFollows matches code that is only annotations and comments.
var aboutWhatFollows = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\s*(@[\w.]+(\([^{}\n]*\))?|//.*(\n|$)|/\*(?s:.*?)\*/))+\s*$`)
})

// Append adds code as the last statement or member of a block with braces, such as a declaration's Body.
func Append(block syntax.Node, code string) Edit {
	at := block.Span()
	outer := layout.At(at)
	inner := outer.Deeper()
	if first := block.At(0); first.Exists() && first.Token().AfterNewline {
		inner = layout.At(first.Span())
	}
	inside := at.File.Text[:at.End-1]
	end := uint32(len(strings.TrimRight(inside, " \t\r\n")))
	if strings.Contains(inside[end:], "\n") {
		return insert(at.File, end, inner.Indented("\n"+code))
	}
	return Edit{Span: at.File.Span(end, at.End-1), Text: inner.Indented("\n"+code) + outer.LineEnd + outer.Indent}
}

// Delete removes a statement or a declaration, or several neighbours, with their comments and their semicolon.
// If nothing else is on their lines, those go too, and so do blank lines that would have nothing to set apart.
// Any other node, such as an annotation, leaves the comments around it.
func Delete(node syntax.Node, following ...syntax.Node) Edit {
	last := node
	if len(following) > 0 {
		last = following[len(following)-1]
	}
	if parent := node.Parent().Kind(); parent != syntax.KindBlock && parent != syntax.KindFile {
		at := node.Span()
		at.End = last.Span().End
		if next := last.Tree.Tokens[last.Last()+1]; next.Kind == syntax.Semicolon && next.Start == at.End {
			at.End = next.End()
		}
		return Edit{Span: layout.WholeLines(at)}
	}
	at := layout.WithComments(node, last)
	if lines := layout.WholeLines(at); lines != at {
		at = layout.WithBlankLines(lines)
	}
	return Edit{Span: at}
}

func insert(file *source.File, offset uint32, text string) Edit {
	return Edit{Span: file.Span(offset, offset), Text: text}
}
