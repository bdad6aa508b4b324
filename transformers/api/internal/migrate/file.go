package migrate

import (
	"bufio"
	"fmt"
	"strings"

	"ex/compiler/source"
	"ex/transformers/api/internal/listing"
	"ex/transformers/internal/rulefile"
)

// Write writes the plan as a rules file. What is left to do by hand follows the rules, as comments.
func (p *Plan) Write(out *bufio.Writer, against string) error {
	writeComment(out, "Migrates code that was written for %s. Upgrade the library, and then run once:", against)
	writeComment(out, "    ex run codemod --rules THIS_FILE --write")
	if len(p.Steps) == 0 {
		writeComment(out, "No change has a rule, so there is nothing for codemod to do.")
	}
	for _, step := range p.Steps {
		text, err := rulefile.Format(step.Rules...)
		if err != nil {
			return err
		}
		out.WriteByte('\n')
		writeComment(out, "%s. %s", step.Title, step.verification())
		out.WriteString(text)
	}
	if len(p.Gaps) > 0 {
		out.WriteByte('\n')
		writeComment(out, "To do by hand, since no rule covers it:")
	}
	for _, gap := range p.Gaps {
		e := gap.Entry()
		platforms := ""
		if !gap.Condition.Always() {
			platforms = " (" + gap.Condition.String() + ")"
		}
		writeComment(out, "- %s %s `%s`%s: %s", gap.Action, e.Kind, listing.Path(e.Name), platforms, strings.Join(gap.Reasons, "; "))
		if gap.Hint != "" {
			writeComment(out, "  Hint: %s.", gap.Hint)
		}
	}
	return nil
}

func (s *Step) verification() string {
	if s.isPastLimit {
		return fmt.Sprintf("Not verified: only the rules for the first %d changes are tried.", maxTried)
	}
	if s.Uses == 0 {
		return "Not verified: no use in the old release could be tried."
	}
	return fmt.Sprintf("Verified on the old release's own uses: %d of %d mended.", s.Mended, s.Uses)
}

// writeComment keeps the target's text within one comment. TOML takes no control character there, and only UTF-8.
func writeComment(out *bufio.Writer, format string, args ...any) {
	out.WriteString("# " + strings.ToValidUTF8(source.Printable(fmt.Sprintf(format, args...)), "\uFFFD") + "\n")
}

// Summary says how much the plan covers.
func (p *Plan) Summary() string {
	rules := 0
	for _, step := range p.Steps {
		rules += len(step.Rules)
	}
	return fmt.Sprintf("rules: %d; changes left to do by hand: %d", rules, len(p.Gaps))
}
