package loader

import (
	"path/filepath"
	"strings"

	"ex/compiler/internal/chemical/plan"
	"ex/compiler/source"
)

// alone returns the job of a source that no manifest lists. Nothing says what such a file imports,
// so it gets the standard libraries, as far as they are installed.
func (l *loader) alone(file *plan.File) *plan.Job {
	job := plan.NewJob(file, l.request.Config)
	built := &plan.Module{
		File: file, Name: strings.TrimSuffix(filepath.Base(file.Path), filepath.Ext(file.Path)),
		Sources: []plan.Source{{Path: file.Path}},
	}
	for _, library := range []string{"@cstd", "@std"} {
		if found, problem := l.find(file, library, source.Span{}); problem == nil {
			built.Imports = append(built.Imports, plan.Import{Module: l.Build(l.file(found), job)})
		}
	}
	job.Roots = []plan.Import{{Module: built}}
	return job
}
