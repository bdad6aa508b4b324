package refgen

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/module"
	"ex/compiler/source"
	"ex/transformers/internal/worktree"
	"ex/transformers/refgen/internal/catalog"
)

const (
	// unknownIgnores ends a run in which git could not say which files it ignores.
	unknownIgnores diag.Code = "E8011"
	// idleExclusion warns that an --exclude leaves nothing out.
	idleExclusion diag.Code = "W1405"
)

// A glob is the value of an --exclude.
type glob string

func (g *generator) addExclusion(text string) error {
	text = filepath.ToSlash(text)
	if text == "" || !doublestar.ValidatePattern(text) {
		return errors.New("it is not a glob, such as tests/** or *_test.ch")
	}
	g.exclusions = append(g.exclusions, glob(text))
	return nil
}

// matches reports whether the glob matches a file's path from a folder, or one of the folders on that path.
// As in a .gitignore, a glob without a slash before its end matches at any depth.
func (g glob) matches(folder, file string) bool {
	relative, err := filepath.Rel(folder, file)
	if err != nil {
		return false
	}
	pattern := strings.TrimSuffix(string(g), "/")
	if !strings.Contains(pattern, "/") {
		pattern = "**/" + pattern
	}
	pattern = strings.TrimPrefix(path.Clean(pattern), "/")
	relative = filepath.ToSlash(relative)
	return doublestar.MatchUnvalidated(pattern, relative) || doublestar.MatchUnvalidated(pattern+"/**", relative)
}

// withhold returns the paths of the candidates that --exclude names or that git ignores.
func (g *generator) withhold(ctx *compiler.TransformerContext, candidates []catalog.Candidate) map[string]bool {
	withheld := map[string]bool{}
	if !g.includeIgnored {
		withheld = ignoredFiles(ctx, candidates)
	}
	for _, exclusion := range g.exclusions {
		matched := false
		for _, candidate := range candidates {
			fromTarget := candidate.Module.Origin == module.Own && exclusion.matches(ctx.Graph().Dir, candidate.Path)
			if fromTarget || exclusion.matches(candidate.Module.Dir, candidate.Path) {
				withheld[candidate.Path] = true
				matched = true
			}
		}
		if !matched {
			ctx.Report(diag.New(idleExclusion, source.Span{}, "`--exclude %s` matches no file", exclusion))
		}
	}
	return withheld
}

// ignoredFiles returns the paths of the user's files that git ignores.
func ignoredFiles(ctx *compiler.TransformerContext, candidates []catalog.Candidate) map[string]bool {
	// questions has, for each working tree and each path that it is asked about, the files that go with that path.
	questions := map[string]map[string][]string{}
	ask := func(top, path, file string) {
		if questions[top] == nil {
			questions[top] = map[string][]string{}
		}
		questions[top][path] = append(questions[top][path], file)
	}
	topsByFolder := map[string][]string{}
	project := catalog.ProjectFolder(ctx.Graph())
	for _, candidate := range candidates {
		if !candidate.IsUsers {
			continue
		}
		folder := filepath.Dir(candidate.Path)
		if _, known := topsByFolder[folder]; !known {
			topsByFolder[folder] = topsAround(folder, project)
			watchIgnoreFiles(ctx, folder, topsByFolder[folder])
		}
		// Git does not look into a nested working tree, so each outer one is asked about the next as a whole.
		path := candidate.Path
		for _, top := range topsByFolder[folder] {
			ask(top, path, candidate.Path)
			path = top
		}
	}
	ignored := map[string]bool{}
	for _, top := range slices.Sorted(maps.Keys(questions)) {
		paths, err := ignoredIn(ctx, top, slices.Sorted(maps.Keys(questions[top])))
		if err != nil {
			const format = "no site is written, since git cannot say which files it ignores in `%s`: %s"
			ctx.Report(diag.New(unknownIgnores, source.Span{}, format, source.DisplayPath(top), explainGit(top, err)))
		}
		for _, path := range paths {
			for _, file := range questions[top][path] {
				ignored[file] = true
			}
		}
	}
	sources := 0
	for path := range ignored {
		if filepath.Ext(path) == ctx.Language().Extension() {
			sources++
		}
	}
	if sources > 0 {
		fmt.Fprintf(ctx.Job().Stderr, "Left out the source files that git ignores (%d); --include-ignored adds them\n", sources)
	}
	return ignored
}

// watchIgnoreFiles has --watch run again when a .gitignore changes or appears, from a folder up to the last of its tops.
func watchIgnoreFiles(ctx *compiler.TransformerContext, folder string, tops []string) {
	if len(tops) == 0 {
		return
	}
	for ; ; folder = filepath.Dir(folder) {
		_, _ = ctx.Read(filepath.Join(folder, ".gitignore")) // the text is for git to read
		if folder == tops[len(tops)-1] {
			return
		}
	}
}

// topsAround returns the top of a folder's working tree, and then those around it that lie within the project.
func topsAround(folder, project string) []string {
	var tops []string
	for top := worktree.Top(folder); top != ""; top = worktree.Top(filepath.Dir(top)) {
		if len(tops) > 0 && !catalog.Within(project, top) {
			break
		}
		tops = append(tops, top)
		if top == filepath.Dir(top) {
			break
		}
	}
	return tops
}

// ignoredIn returns those of the paths that the working tree at top ignores. A working tree that ignores
// the target's whole folder, as one of a home folder does, is not the target's, and has no say.
func ignoredIn(ctx *compiler.TransformerContext, top string, paths []string) ([]string, error) {
	target := ctx.Graph().Dir
	if target != top && worktree.Top(target) == top {
		paths = append(paths, target)
	}
	// A tracked file is not ignored. Git reads its whole index for each path to tell, so it does that only for those that a rule matches.
	ignored, err := checkIgnore(ctx, top, paths, "--no-index")
	if err == nil && len(ignored) > 0 {
		ignored, err = checkIgnore(ctx, top, ignored)
	}
	if slices.Contains(ignored, target) {
		return nil, err
	}
	return ignored, err
}

// checkIgnore returns the paths that `git check-ignore` prints.
func checkIgnore(ctx *compiler.TransformerContext, top string, paths []string, flags ...string) ([]string, error) {
	output, err := ctx.Git(top, strings.Join(paths, "\x00"), append([]string{"check-ignore", "-z", "--stdin"}, flags...)...)
	if exitedWith(err, noneIgnored) {
		return nil, nil
	}
	return strings.FieldsFunc(output, func(r rune) bool { return r == 0 }), err
}
