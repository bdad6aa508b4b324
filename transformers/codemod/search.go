package codemod

import (
	"bufio"
	"fmt"

	"ex/compiler"
	"ex/compiler/source"
)

// maxShown is how many bytes of a match's first line a search prints.
const maxShown = 200

// search prints each match of a rule's pattern. Like any transformer that only reads, it goes on despite errors.
func (r *run) search(rule *rule, check bool) error {
	matches, doubts, err := r.refactorer.Find(rule.pattern)
	if err != nil {
		return err
	}
	r.ctx.Report(doubts...)
	r.session.Targets()[0].Context.Analyze() // so that its errors are reported even if no file needed it
	r.ctx.Report(errorsIn(r.session.Targets()[0].Context)...)
	if len(matches) == 0 {
		r.explainNoMatch(rule.pattern)
		fmt.Fprintln(r.ctx.Job().Stderr, "no match")
		return nil
	}
	here := source.CurrentFolder()
	err = r.ctx.WriteResult("", func(out *bufio.Writer) error {
		for _, match := range matches {
			at := match.Position()
			at.Path = here.Shorten(at.Path)
			fmt.Fprintf(out, "%s: %s\n", at, source.Abridge(match.Text(), maxShown, " …"))
		}
		return nil
	})
	if err == nil && check {
		return compiler.ErrFindings
	}
	return err
}
