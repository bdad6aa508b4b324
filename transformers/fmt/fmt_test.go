package fmt_test

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"ex/compiler"
	"ex/compiler/extest"
	"ex/transformers/fmt"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestLineEndsAndAByteOrderMarkAreKept(t *testing.T) {
	const before, after = "func f( ){\n\tg( ) // \xE9\n\n\n}\n", "func f() {\n    g() // \xE9\n\n}\n"
	for _, mark := range []string{"", "\uFEFF"} {
		for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
			text := mark + strings.ReplaceAll(before, "\n", lineEnd)
			want := mark + strings.ReplaceAll(after, "\n", lineEnd)

			dir := t.TempDir()
			must(t, os.WriteFile(filepath.Join(dir, "a.ch"), []byte(text), 0o666))
			result := extest.RunIn(t, fmt.New(), dir, "a.ch", "--write")
			must(t, result.Err)
			got := result.File(t, "a.ch")
			if got != want {
				t.Errorf("the file is %q, want %q", got, want)
			}

			var out strings.Builder
			ctx, err := compiler.NewContext(t.Context(), compiler.Job{Target: dir, Args: []string{"-"}, Stdin: strings.NewReader(text), Stdout: &out})
			must(t, err)
			must(t, fmt.New().Run(ctx))
			if out.String() != want {
				t.Errorf("the output is %q, want %q", out.String(), want)
			}
		}
	}
}

func TestAFileThatCannotBeEditedStopsNoOther(t *testing.T) {
	const wide, narrow = "\xFF\xFE \x00", "var b=1\n"
	for _, test := range []struct {
		name, text string
		mode       os.FileMode
		flags      []string
		fault      string // what is said of b.ch, if it is left out
	}{
		{"UTF-16, written", wide, 0o666, []string{"--write"}, "UTF-16"},
		{"UTF-16, as a diff", wide, 0o666, nil, "UTF-16"},
		{"read-only, written", narrow, 0o444, []string{"--write"}, "read-only"},
		{"read-only, as a diff", narrow, 0o444, nil, ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			dir := extest.Unpack(t, "-- a.ch --\nvar a=1\n")
			must(t, os.WriteFile(filepath.Join(dir, "b.ch"), []byte(test.text), test.mode))
			result := extest.RunIn(t, fmt.New(), dir, test.flags...)
			if !strings.Contains(result.File(t, "a.ch")+result.Stdout, "var a = 1\n") {
				t.Errorf("a.ch is not formatted: %v", result.Err)
			}
			if result.File(t, "b.ch") != test.text {
				t.Errorf("b.ch has become %q", result.File(t, "b.ch"))
			}
			if test.fault == "" {
				if len(result.Diagnostics) > 0 || !strings.Contains(result.Stdout, "+var b = 1\n") {
					t.Errorf("got %v and the diff %q", result.Diagnostics, result.Stdout)
				}
				return
			}
			faults := result.Diagnostics
			if len(faults) != 1 || faults[0].Code != "E8703" || !strings.Contains(faults[0].Message, test.fault) {
				t.Errorf("got %v, want E8703 with %q", faults, test.fault)
			}
		})
	}
}

func TestASearchFollowsNoLink(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links need a privilege")
	}
	dir := extest.Unpack(t, "-- app/a.ch --\nvar a=1\n-- other/b.ch --\nvar b=1\n")
	must(t, os.Symlink("../other", filepath.Join(dir, "app", "folder")))
	must(t, os.Symlink("../other/b.ch", filepath.Join(dir, "app", "b.ch")))
	result := extest.RunIn(t, fmt.New(), dir, "app", "--write")
	must(t, result.Err)
	if result.File(t, "app/a.ch") != "var a = 1\n" || result.File(t, "other/b.ch") != "var b=1\n" {
		t.Errorf("got %q and %q", result.File(t, "app/a.ch"), result.File(t, "other/b.ch"))
	}
}
