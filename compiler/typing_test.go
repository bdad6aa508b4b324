package compiler_test

import (
	"flag"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/source"
	"ex/internal/corpustest"
	"ex/internal/host"
)

var (
	cutsFlag    = flag.Int("cuts", 150, "how many lines of each program the tests of typing cut")
	cutSeedFlag = flag.Uint64("cutseed", 1, "which lines they cut")
	typedFlag   = flag.String("typed", "", "targets that they read in place of their own, with commas between")
)

// typedPrograms runs a test on programs in both languages, and on some of the corpus if that is there.
func typedPrograms(t *testing.T, test func(*testing.T, *typing)) {
	targets := []string{filepath.Join("internal", "exscript", "std")}
	job := compiler.Job{Config: module.HostConfig()}
	if corpus := os.Getenv("EX_CORPUS"); corpus != "" {
		job.Libs = filepath.Join(corpustest.Dir(t), "lang", "libs")
		targets = append(targets, filepath.Join(job.Libs, "json"), filepath.Join(job.Libs, "html_parser"))
	}
	_ = filepath.WalkDir(filepath.Join("..", "docs-target"), func(path string, _ fs.DirEntry, _ error) error {
		if filepath.Base(path) == "main.xan" || filepath.Base(path) == "chemical.mod" && job.Libs != "" {
			targets = append(targets, filepath.Dir(path))
		}
		return nil
	})
	if *typedFlag != "" {
		targets = strings.Split(*typedFlag, ",")
	}
	for _, job.Target = range targets {
		t.Run(filepath.Base(job.Target), func(t *testing.T) {
			ctx, err := compiler.NewContext(t.Context(), job)
			if err != nil {
				t.Fatal(err)
			}
			test(t, &typing{t, ctx, rand.New(rand.NewPCG(*cutSeedFlag, 0))})
		})
	}
}

// A typing is a program whose lines are typed again.
type typing struct {
	t      *testing.T
	ctx    *compiler.TransformerContext
	random *rand.Rand
}

// uses returns some of the names that the program's own code uses, in files that have no error.
func (w *typing) uses() (uses []source.Span) {
	for file := range w.ctx.Analyze().OwnFiles() {
		if host.Of(w.ctx).DiagnosticsOf(file.Path()).HasErrors() {
			continue
		}
		for use := range file.References() {
			// What an import can name is not known until its module is typed.
			if use.Role != model.Definition && use.Role != model.Mention && len(use.Span().Text()) > 2 {
				uses = append(uses, use.Span())
			}
		}
	}
	w.random.Shuffle(len(uses), func(i, j int) { uses[i], uses[j] = uses[j], uses[i] })
	return uses[:min(len(uses), *cutsFlag)]
}

// cut drops the rest of a line while a function runs.
func (w *typing) cut(file *source.File, offset uint32, run func(line string)) {
	start := strings.LastIndexByte(file.Text[:offset], '\n') + 1
	rest, _, _ := strings.Cut(file.Text[offset:], "\n")
	w.ctx = host.Of(w.ctx).Advance(w.t.Context(), map[string]string{file.Path: file.Text[:offset] + file.Text[int(offset)+len(rest):]})
	run(file.Text[start:offset] + cursor)
	w.ctx = host.Of(w.ctx).Advance(w.t.Context(), map[string]string{file.Path: file.Text})
}

func TestCutNamesAreOffered(t *testing.T) {
	typedPrograms(t, func(t *testing.T, w *typing) {
		uses := w.uses()
		offered, early := 0, 0
		for _, use := range uses {
			w.cut(use.File, use.Start+2, func(line string) {
				candidates, _, _ := host.Of(w.ctx).Complete(use.File.Path, use.Start+2)
				switch rank := slices.Index(namesOf(candidates), use.Text()); {
				case rank < 0:
					t.Logf("missed %s: %s in %s", use.Position(), use.Text(), line)
				case rank < 3:
					early++
					fallthrough
				default:
					offered++
				}
			})
		}
		t.Logf("of %d names, %d are offered and %d are among the first three", len(uses), offered, early)
		if offered < len(uses)*97/100 || early < len(uses)*85/100 {
			t.Fail()
		}
	})
}

func TestCutLinesGiveOneError(t *testing.T) {
	typedPrograms(t, func(t *testing.T, w *typing) {
		uses := w.uses()
		piles := 0
		for _, use := range uses {
			line, _, _ := strings.Cut(use.File.Text[use.Start:], "\n")
			offset := use.Start + uint32(w.random.IntN(len(line)+1))
			w.cut(use.File, offset, func(line string) {
				host.Of(w.ctx).Complete(use.File.Path, offset)
				host.Of(w.ctx).Callees(use.File.Path, offset)
				errors := slices.DeleteFunc(host.Of(w.ctx).DiagnosticsOf(use.File.Path), func(d diag.Diagnostic) bool { return !d.Code.IsError() })
				isElsewhere := func(d diag.Diagnostic) bool { return d.Span.Position().Line != use.Position().Line }
				if !w.ctx.Analyze().File(use.File.Path).Tree.Diagnostics.HasErrors() {
					return // what is left is whole, and means something else
				}
				if len(errors) > 1 && slices.ContainsFunc(errors, isElsewhere) || len(errors) > 2 {
					piles++
					last := errors[len(errors)-1]
					t.Logf("pile %s: %s: %d errors: %d: %s ... %d: %s", use.Position(), strings.TrimSpace(line), len(errors),
						errors[0].Span.Position().Line, errors[0].Message, last.Span.Position().Line, last.Message)
				}
			})
		}
		t.Logf("of %d lines, %d give a pile of errors", len(uses), piles)
		if piles > len(uses)*5/100 {
			t.Fail()
		}
	})
}

// No question fails, wherever the cursor is and whatever is missing after it.
func TestQuestionsAnywhere(t *testing.T) {
	typedPrograms(t, func(t *testing.T, w *typing) {
		for _, use := range w.uses() {
			file := use.File
			offset := w.random.IntN(len(file.Text) + 1)
			dropped := []int{0, 1, 7, 60, len(file.Text)}[w.random.IntN(5)]
			text := file.Text[:offset] + file.Text[min(offset+dropped, len(file.Text)):]
			w.ctx = host.Of(w.ctx).Advance(t.Context(), map[string]string{file.Path: text})
			candidates, start, _ := host.Of(w.ctx).Complete(file.Path, uint32(offset))
			names := namesOf(candidates)
			slices.Sort(names)
			if int(start) > offset || len(slices.Compact(names)) != len(candidates) {
				t.Errorf("%s at %d: from %d, %v", file.Path, offset, start, namesOf(candidates))
			}
			if callees, active := host.Of(w.ctx).Callees(file.Path, uint32(offset)); len(callees) != len(active) {
				t.Errorf("%s at %d: %d callees, but %d active parameters", file.Path, offset, len(callees), len(active))
			}
			w.ctx = host.Of(w.ctx).Advance(t.Context(), map[string]string{file.Path: file.Text})
		}
	})
}
