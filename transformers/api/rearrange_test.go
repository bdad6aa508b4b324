package api

// This file checks that no change of layout or order is a change of the API.

import (
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ex/compiler/extest"
	"ex/compiler/syntax"
	"ex/internal/corpustest"
	"ex/internal/synth"
)

func TestARearrangedProgramHasNotChanged(t *testing.T) {
	for _, shape := range []synth.Shape{synth.Program(), synth.Script()} {
		t.Run(shape.Name, func(t *testing.T) {
			old, current := t.TempDir(), t.TempDir()
			must(t, shape.Write(old, 3000))
			must(t, shape.Write(current, 3000))
			rearrange(t, current, "", 1)
			if found := errorsOf(t, current, ""); found != nil {
				t.Fatalf("the rearranged program has errors: %v", found)
			}
			requireSameAPI(t, []string{old}, []string{current})
		})
	}
}

func TestARearrangedLibraryHasNotChanged(t *testing.T) {
	old := filepath.Join(corpustest.Dir(t), "lang", "libs")
	if testing.Short() {
		t.Skip("it reads every library")
	}
	current := t.TempDir()
	must(t, os.CopyFS(current, os.DirFS(old)))
	manifests, err := fs.Glob(os.DirFS(old), "*/chemical.mod")
	must(t, err)
	for seed, manifest := range manifests {
		rearrange(t, filepath.Join(current, manifest), current, uint64(seed))
	}
	for _, manifest := range manifests {
		t.Run(filepath.Dir(manifest), func(t *testing.T) {
			requireSameAPI(t, []string{filepath.Join(old, manifest), "--libs", old}, []string{filepath.Join(current, manifest), "--libs", current})
		})
	}
}

// requireSameAPI compares two targets, each given with its flags: as sources, by a saved listing, and by the listings' text.
func requireSameAPI(t *testing.T, old, current []string) {
	t.Helper()
	dir := t.TempDir()
	extest.RunIn(t, New(), dir, append(old, "--offline", "-o", "old.txt")...)
	extest.RunIn(t, New(), dir, append(current, "--offline", "-o", "new.txt")...)
	was, is := strings.Split(read(t, filepath.Join(dir, "old.txt")), "\n"), strings.Split(read(t, filepath.Join(dir, "new.txt")), "\n")
	if !slices.Equal(was, is) {
		t.Errorf("the listings differ; only the new one has %q", slices.DeleteFunc(is, func(line string) bool { return slices.Contains(was, line) }))
	}
	for _, against := range []string{old[0], "old.txt"} {
		result := extest.RunIn(t, New(), dir, append(current, "--offline", "--format", "json", "--against", against)...)
		if changes := changesIn(t, result); len(changes) > 0 {
			t.Errorf("against %s: %v", against, describe(changes))
		}
	}
}

// rearrange shuffles the declarations in each of a target's own files, drops the comments, and lays the code out anew.
func rearrange(t *testing.T, target, libs string, seed uint64) {
	random := rand.New(rand.NewPCG(seed, 0))
	for _, file := range contextFor(t, target, libs).View().OwnFiles() {
		if file.Tree.Diagnostics.HasErrors() {
			continue
		}
		var text strings.Builder
		writeShuffled(&text, file.Tree.Root(), random)
		must(t, os.WriteFile(file.Tree.File.Path, []byte(text.String()), 0o666))
	}
}

// writeShuffled writes a node with its functions and types in another order. Fields, cases and variables keep their places.
func writeShuffled(text *strings.Builder, node syntax.Node, random *rand.Rand) {
	tree := node.Tree
	if node.Kind() == syntax.KindMacro || node.Kind() == syntax.KindTemplate {
		text.WriteString(gapBefore(tree, node.First()) + node.Text())
		return
	}
	children := slices.DeleteFunc(slices.Collect(node.Children()), func(child syntax.Node) bool { return child.Text() == "" })
	slices.SortFunc(children, func(a, b syntax.Node) int { return int(a.First()) - int(b.First()) })
	movable := slices.DeleteFunc(slices.Clone(children), func(child syntax.Node) bool { return !isMovable(child) })
	random.Shuffle(len(movable), func(i, j int) { movable[i], movable[j] = movable[j], movable[i] })
	next := node.First()
	writeTokens := func(end syntax.TokenID) {
		for ; next < end; next++ {
			text.WriteString(gapBefore(tree, next) + tree.Text(tree.Tokens[next]))
		}
	}
	for _, child := range children {
		if child.First() < next { // it shares its tokens with another
			continue
		}
		writeTokens(child.First())
		next = child.Last() + 1
		if !isMovable(child) {
			writeShuffled(text, child, random)
			continue
		}
		text.WriteString("\n")
		writeShuffled(text, movable[0], random)
		text.WriteString("\n")
		movable = movable[1:]
	}
	writeTokens(node.Last() + 1)
}

func isMovable(node syntax.Node) bool {
	_, isType := syntax.As[syntax.TypeDecl](node)
	for outer := node.Parent(); outer.Exists(); outer = outer.Parent() {
		if outer.Kind() == syntax.KindFuncDecl {
			return false
		}
	}
	isInSection := strings.Contains(node.Parent().Text(), "private:")
	return !isInSection && node.Name().Exists() && node.Parent().Kind().HoldsDeclarations() && (isType || node.Kind() == syntax.KindFuncDecl)
}

// gapBefore returns other white space than a token has before it, of the same meaning.
func gapBefore(tree *syntax.Tree, id syntax.TokenID) string {
	switch {
	case tree.Tokens[id].AfterNewline:
		return "\r\n\r\n\t"
	case id == 0 || tree.Tokens[id-1].End() < tree.Tokens[id].Start:
		return "  "
	}
	return ""
}
