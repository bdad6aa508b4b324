package report

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"ex/compiler/source"
	"ex/internal/explain"
)

const (
	// maxTextSize is the size in bytes at which a message, a reason or a fix is cut.
	maxTextSize = 4000
	// pageWidth is how far a label may reach and still stand beside its carets.
	pageWidth = 110
	// maxNotes is the number of related places that are shown.
	maxNotes = 20
)

// A style is the parameter of a terminal's colour sequence.
type style string

const (
	errorStyle   style = "1;31"
	warningStyle style = "1;33"
	frameStyle   style = "1;34"
	strongStyle  style = "1"
)

// A Renderer writes diagnostics for people. The zero value writes plain text with absolute paths.
type Renderer struct {
	Color bool
	// Path, if set, turns a file's path into the one that is shown.
	Path func(string) string
	// MentionsFix has the summary say how many findings --fix would mend.
	MentionsFix bool
}

// renderOne returns a diagnostic's four parts: what is wrong, the code, why, and the fixes.
func (r Renderer) renderOne(f Finding) string {
	d := explain.Complete(f.Diagnostic)
	notes := d.Related[:min(len(d.Related), maxNotes)]
	lastLine := d.Span.Position().Line
	for _, note := range notes {
		lastLine = max(lastLine, note.Span.Position().Line)
	}
	p := page{Renderer: r, margin: strings.Repeat(" ", len(strconv.Itoa(lastLine))+1)}
	accent := warningStyle
	if f.IsError {
		accent = errorStyle
	}
	p.text(p.paint(accent, f.heading())+": ", strongStyle, d.Message)
	p.frame("┌─", d.Span, "^", accent, d.Why)
	for _, note := range notes {
		p.frame("├─", note.Span, "-", frameStyle, note.Message)
	}
	more := len(d.Related) - len(notes)
	if more > 0 {
		p.text(p.gutter()+" ", "", fmt.Sprintf("and %d more places", more))
	}
	if len(d.Fixes) > 0 {
		p.out.WriteString(p.gutter() + "\n" + p.paint(strongStyle, "Possible fixes:") + "\n")
		for index, fix := range d.Fixes {
			p.text(fmt.Sprintf("  %d. ", index+1), "", fix)
		}
	}
	return p.out.String()
}

// Render returns up to limit diagnostics, or all if it is 0, and a line that counts them.
// Where some must be left out, warnings go first.
func (r Renderer) Render(list []Finding, limit int) string {
	if len(list) == 0 {
		return ""
	}
	errors := Errors(list)
	errorRoom := min(len(errors), cmp.Or(limit, len(list)))
	warningRoom := cmp.Or(limit, len(list)) - errorRoom
	var out strings.Builder
	fixable := 0
	for _, f := range list {
		if f.HasSafeFix() {
			fixable++
		}
		room := &warningRoom
		if f.IsError {
			room = &errorRoom
		}
		if *room > 0 {
			*room--
			out.WriteString(r.renderOne(f) + "\n")
		}
	}
	out.WriteString(r.paint(strongStyle, summary(len(errors), len(list)-len(errors))))
	if r.MentionsFix && fixable > 0 {
		fmt.Fprintf(&out, "; --fix mends %d", fixable)
	}
	if limit > 0 && len(list) > limit {
		fmt.Fprintf(&out, "; the limit of %d shown is reached (--max-diagnostics 0 shows all)", limit)
	}
	if len(errors) > 0 {
		_, explained := explain.Find(string(errors[0].Code))
		if explained {
			fmt.Fprintf(&out, ". For more, try `ex explain %s`.", errors[0].Code)
		}
	}
	return out.String() + "\n"
}

func summary(errors, warnings int) string {
	var parts []string
	count := func(n int, noun string) {
		if n > 0 {
			parts = append(parts, Counted(n, noun))
		}
	}
	count(errors, "error")
	count(warnings, "warning")
	return strings.Join(parts, ", ")
}

func (r Renderer) paint(s style, text string) string {
	if !r.Color || s == "" {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

// A page is one diagnostic being written.
type page struct {
	Renderer
	out strings.Builder
	// margin is as wide as the line numbers.
	margin string
}

func (p *page) gutter() string { return p.margin + p.paint(frameStyle, "│") }

// text writes text after a prefix. Its further lines stand in the frame, so none can pass for other output.
func (p *page) text(prefix string, s style, text string) {
	for line := range strings.SplitSeq(abridged(text), "\n") {
		p.out.WriteString(prefix + p.paint(s, Harmless(strings.TrimSuffix(line, "\r"))) + "\n")
		prefix = p.gutter() + " "
	}
}

// abridged cuts the middle out of a long text. What is long is a name or a path, and the cause follows it.
func abridged(text string) string {
	if len(text) <= maxTextSize {
		return text
	}
	return text[:characterStart(text, maxTextSize/2)] + ellipsis + text[characterStart(text, len(text)-maxTextSize/2):]
}

// frame writes a place, its line of code, and marks under the span with a label.
func (p *page) frame(corner string, at source.Span, mark string, s style, label string) {
	if at.File != nil {
		position := at.Position()
		if p.Path != nil {
			position.Path = p.Path(position.Path)
		}
		fmt.Fprintf(&p.out, "%s%s %s\n%s\n", p.margin, p.paint(frameStyle, corner), Harmless(position.String()), p.gutter())
	}
	if at.File != nil && at.File.Text != "" {
		line := excerptOf(at)
		number := fmt.Sprintf("%*d │", len(p.margin)-1, at.Position().Line)
		p.out.WriteString(strings.TrimRight(p.paint(frameStyle, number)+" "+line.text, " ") + "\n")
		marks := p.gutter() + " " + strings.Repeat(" ", line.indent) + p.paint(s, strings.Repeat(mark, line.width))
		if label != "" && line.indent+line.width+len(label) <= pageWidth {
			p.text(marks+" ", s, label)
			return
		}
		p.out.WriteString(marks + "\n")
	}
	if label != "" {
		p.text(p.gutter()+" ", s, label)
	}
}
