// Package lint is the transformer that reports code which compiles, but is probably a mistake.
package lint

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/view"
	"ex/transformers/lint/internal/rules"
)

const help = `Reports code that compiles but is probably a mistake, in every configuration, along with all that check reports.
Files and folders after the target limit the run to them. ex explain CODE describes a rule.

Rules:
%s
Examples:
  ex run lint
  ex run lint --fix
  ex run lint . src/main.ch
  ex run lint --only dropped-result,W1911
  ex run lint --rules lints.toml --deny-warnings`

// New returns the transformer.
func New() *compiler.Transformer {
	t := &compiler.Transformer{
		Name:         "lint",
		Summary:      "report likely mistakes, and fix some",
		Help:         fmt.Sprintf(help, listRules()),
		Arguments:    "PATH...",
		Settings:     []string{"enable", "disable"},
		PathSettings: []string{"rules"},
	}
	l := new(linter)
	l.choice.register(&t.Flags)
	t.Flags.Func("rules", "also report the patterns of a TOML `FILE`; can be repeated", func(path string) error {
		l.ruleFiles = append(l.ruleFiles, path)
		return nil
	})
	t.Run = l.run
	t.Checks = func(code diag.Code) bool { return slices.Contains(l.checked, code) }
	return t
}

func listRules() string {
	var list strings.Builder
	for _, rule := range rules.All() {
		fmt.Fprintf(&list, "  %s  %-19s %s", rule.Code, rule.Name, rule.Summary)
		if rule.IsOptional {
			list.WriteString(" (off by default)")
		}
		list.WriteByte('\n')
	}
	return list.String()
}

type linter struct {
	choice    choice
	ruleFiles []string
	// checked are the codes that the last run looked for in all of the target.
	checked []diag.Code
}

func (l *linter) run(ctx *compiler.TransformerContext) error {
	l.checked = nil
	written, err := readPatterns(ctx, l.ruleFiles)
	if err != nil {
		return err
	}
	builtIn, patterns, err := l.choice.apply(rules.All(), slices.Clone(written))
	if err != nil {
		return err
	}
	s, err := openScope(ctx)
	if err != nil {
		return err
	}
	found, err := rules.Check(s.ctx, s.files, builtIn, s.known)
	if err != nil {
		return err
	}
	ctx.Report(found...)
	found, err = findPatterns(s, patterns)
	if err != nil {
		return err
	}
	ctx.Report(found...)
	if s.isWhole {
		l.checked = codesOf(builtIn, patterns, written)
	}
	return nil
}

// codesOf returns the codes whose rules have all run. Several of the written patterns can have one code.
func codesOf(builtIn []rules.Rule, patterns, written []pattern) []diag.Code {
	var codes []diag.Code
	for _, rule := range builtIn {
		codes = append(codes, rule.Code)
	}
	for _, p := range patterns {
		codes = append(codes, p.code)
	}
	for _, p := range written {
		if !slices.Contains(patterns, p) {
			codes = slices.DeleteFunc(codes, func(code diag.Code) bool { return code == p.code })
		}
	}
	return codes
}

// A scope is the files that a run lints.
type scope struct {
	// ctx is the context whose view has the files.
	ctx   *compiler.TransformerContext
	files []*view.File
	// known is what the checker says of them in the run's configuration. It has been reported.
	known   diag.List
	isWhole bool
}

// openScope selects the files that the arguments name, or else all of the target's own.
func openScope(ctx *compiler.TransformerContext) (scope, error) {
	job := ctx.Job()
	isExcluded := func(file *view.File) bool { return job.Excludes(file.Tree.File.Path) }
	if len(job.Args) == 0 {
		ctx.Analyze()
		return scope{ctx, slices.DeleteFunc(ctx.View().OwnFiles(), isExcluded), ctx.Diagnostics(), true}, nil
	}
	// Once the run's own context is analyzed, its diagnostics cost a check of the whole target.
	s := scope{ctx: ctx.Derive(compiler.Change{})}
	named, err := filesAt(s.ctx.View().OwnFiles(), job.Args)
	if err != nil {
		ctx.Graph() // its errors may be the cause
		return s, err
	}
	s.files = slices.DeleteFunc(named, isExcluded)
	findings, err := s.ctx.View().Diagnostics(s.files)
	for _, f := range findings {
		if f.Condition.Holds(s.ctx.Analyze().Config) {
			s.known = append(s.known, f.Diagnostic)
		}
	}
	ctx.Report(s.known...)
	return s, err
}

// filesAt returns the files that are at or under some paths.
func filesAt(files []*view.File, paths []string) ([]*view.File, error) {
	isNamed := map[*view.File]bool{}
	for _, path := range paths {
		resolved, err := realPath(path)
		if err != nil {
			return nil, err
		}
		folder := strings.TrimSuffix(resolved, string(filepath.Separator)) + string(filepath.Separator)
		hasFile := false
		for _, file := range files {
			own := file.Tree.File.Path
			if own == resolved || strings.HasPrefix(own, folder) {
				isNamed[file] = true
				hasFile = true
			}
		}
		if !hasFile {
			return nil, compiler.Usagef("the target has no source of its own at %s, in any configuration", path)
		}
	}
	return slices.DeleteFunc(files, func(file *view.File) bool { return !isNamed[file] }), nil
}

// realPath follows the links in a path. One that is not on disk may still be that of an editor's unsaved text.
func realPath(path string) (string, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	resolved, err := filepath.EvalSymlinks(absolute)
	if err == nil {
		return resolved, nil
	}
	return absolute, nil
}
