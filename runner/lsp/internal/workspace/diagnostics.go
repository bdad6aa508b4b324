package workspace

import (
	"flag"
	"slices"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/module"
	"ex/internal/host"
	"ex/internal/report"
	"ex/runner/internal/policy"
	"ex/transformers/lint"
)

// policy returns the project's levels, excludes and allow-comments.
func (p *Project) policy() *policy.Policy {
	language := p.Context().Language()
	return policy.New(p.setup.settings, language)
}

// Diagnostics returns what `check` says of the project. One that has no place gets the start of the target, if that is a file.
// An error says that some configurations are left out.
func (p *Project) Diagnostics() ([]report.Finding, error) {
	ctx := p.Context().Derive(compiler.Change{}) // which takes the checker's reports
	err := p.setup.checker.Run(ctx)
	found := ctx.Diagnostics()
	if ctx.Context().Err() != nil {
		return nil, ctx.Context().Err()
	}
	rules := p.policy()
	findings := rules.Judge(append(found, rules.Audit(ctx, host.Of(ctx).OwnPaths(), found, p.setup.checker.Checks)...))
	for index, finding := range findings {
		if finding.Span.File != nil {
			continue
		}
		if target, err := ctx.Read(p.Target); err == nil {
			findings[index].Span = target.Span(0, 0)
		}
	}
	return findings, err
}

// DiagnosticsOf returns what `check` says of one of the project's files, such as a manifest.
func (p *Project) DiagnosticsOf(path string) []report.Finding {
	return p.policy().Judge(host.Of(p.Context()).DiagnosticsOf(path))
}

// Diagnostics returns what `check` says of the file in its configuration.
func (f *File) Diagnostics() []report.Finding {
	return f.Project.policy().Judge(host.Of(f.Context).DiagnosticsOf(f.Path()))
}

// Lints returns what `lint` says of the file, which includes what `check` does. It needs the view of the whole project.
func (f *File) Lints() ([]report.Finding, error) {
	if f.Module.Origin != module.Own {
		return nil, nil
	}
	linter := lint.New()
	if err := f.Project.setup.settings.SetFlags(linter.Name, linter, new(flag.FlagSet)); err != nil {
		return nil, err
	}
	ctx := f.Project.Context().Derive(compiler.Change{Args: []string{f.Path()}})
	err := linter.Run(ctx)
	isElsewhere := func(d diag.Diagnostic) bool { return d.Span.File == nil || d.Span.File.Path != f.Path() }
	return f.Project.policy().Judge(slices.DeleteFunc(ctx.Diagnostics(), isElsewhere)), err
}
