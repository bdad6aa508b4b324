package compiler

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"ex/compiler/diag"
	"ex/compiler/internal/chemical"
	"ex/compiler/internal/exscript"
	"ex/compiler/internal/loading"
	"ex/compiler/module"
	"ex/compiler/source"
)

// ScriptExtension ends the name of a source of EX Script, the language that can be compiled to JavaScript and run.
const ScriptExtension = exscript.Extension

// straySource is a file that was named as the target, and that its project does not compile.
const straySource diag.Code = "W1609"

// resolveTarget replaces the target with the absolute path of the file or folder that it stands for.
func (job *Job) resolveTarget() error {
	named := job.Target
	path, err := filepath.Abs(named)
	if err != nil {
		return err
	}
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return Usagef("no such target: %s", named)
	case err != nil:
		return err
	case info.IsDir():
		job.Target = targetOfFolder(path)
	case chemical.IsManifest(path), exscript.IsSource(path):
		job.Target = path
	case chemical.IsSource(path):
		job.namedSource = path
		job.Target = nearestManifest(filepath.Dir(path))
		if job.Target == "" {
			return Usagef("%s is in no project: there is no build.lab or chemical.mod in its folder or above it", named)
		}
	default:
		return Usagef("%s is not a target: name a .mod, .lab, .ch or .xan file, or a folder", named)
	}
	return nil
}

// targetOfFolder returns the manifest of the project that a folder is in, or else the folder.
// A folder of EX Script is a program of its own, also inside a Chemical project.
func targetOfFolder(dir string) string {
	if own := manifestIn(dir); own != "" {
		return own
	}
	if above := nearestManifest(dir); above != "" && !exscript.HoldsSources(dir) {
		return above
	}
	return dir
}

// nearestManifest returns the manifest in or above a folder, or "". Like git, it goes up from the folder's real path.
// If that finds none, the folder may be linked into a project from outside.
func nearestManifest(dir string) string {
	resolved, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return firstManifestFrom(dir)
	}
	return cmp.Or(firstManifestFrom(resolved), firstManifestFrom(dir))
}

func firstManifestFrom(dir string) string {
	for ; ; dir = filepath.Dir(dir) {
		if found := manifestIn(dir); found != "" || dir == filepath.Dir(dir) {
			return found
		}
	}
}

func manifestIn(dir string) string {
	for _, name := range chemical.ManifestNames() {
		path := filepath.Join(dir, name)
		if _, err := os.Lstat(path); err == nil {
			return path
		}
	}
	return ""
}

// checkNamedSource warns if the graph lacks the file that the user named, since a clean result says nothing about it.
func (c *TransformerContext) checkNamedSource(graph *loading.Graph) diag.List {
	if c.job.namedSource == "" {
		return nil
	}
	named, _ := c.paths.Resolve(c.job.namedSource) // a file that has gone is in no module
	for _, m := range graph.Modules {
		if slices.ContainsFunc(m.Files, func(file module.File) bool { return file.Path == named.Path }) {
			return nil
		}
	}
	const format = "`%s` is not a source of `%s` in this configuration"
	return diag.List{diag.New(straySource, source.Span{}, format, source.DisplayPath(c.job.namedSource), source.DisplayPath(c.job.Target))}
}
