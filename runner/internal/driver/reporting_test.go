package driver

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ex/compiler"
	"ex/compiler/extest"
	"ex/internal/cmdline"
	"ex/internal/host"
	"ex/internal/report"
)

func configured(t *testing.T, tool *compiler.Transformer, settings, words string) (*session, *compiler.TransformerContext) {
	t.Helper()
	dir := extest.Unpack(t, "-- chemical.mod --\nmodule demo\n-- ex.toml --\n"+settings+"\n")
	o := newOptions(&tool.Flags)
	if err := cmdline.Parse(tool, o.job, o.flags, append(strings.Fields(words), dir)); err != nil {
		t.Fatal(err)
	}
	s := &session{transformer: tool, table: "tool.mine", options: o, console: newConsole(o)}
	ctx, err := s.configure(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return s, ctx
}

func TestATransformersOwnFlagsKeepTheirMeaning(t *testing.T) {
	tool := &compiler.Transformer{ReportFormats: []string{"sarif"}}
	format, output := tool.Flags.String("format", "", ""), tool.Flags.String("output", "", "")
	fix, baseline := tool.Flags.Bool("fix", false, ""), tool.Flags.String("baseline", "", "")
	s, _ := configured(t, tool, "baseline = 'old.json'", "--format json -o a.json --fix --baseline v1")
	if *format != "json" || *output != "a.json" || !*fix || *baseline != "v1" {
		t.Errorf("the transformer has %s, %s, %t and %s", *format, *output, *fix, *baseline)
	}
	if o := s.options; o.format != report.Text || o.output != "" || o.fix || o.baseline != nil {
		t.Errorf("the driver has %+v", o.reporting)
	}
	s, _ = configured(t, tool, "", "--format sarif -o b")
	if s.options.format != report.SARIF || s.options.output != "b" {
		t.Errorf("for one of the ReportFormats, the driver has %+v", s.options.reporting)
	}
}

func TestATypedFormatDoesNotGoIntoTheProjectsFile(t *testing.T) {
	s, _ := configured(t, new(compiler.Transformer), "[tool.mine]\nformat = 'sarif'\noutput = 'a.sarif'", "--report short")
	if s.options.format != report.Short || s.options.output != "" {
		t.Errorf("got %+v", s.options.reporting)
	}
}

func TestAWatchFollowsTheSettings(t *testing.T) {
	s, ctx := configured(t, new(compiler.Transformer), "", "")
	after := func(text string) (err error) {
		if err := os.WriteFile(filepath.Join(s.settings.Dir, "ex.toml"), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		ctx = host.Of(ctx).Refresh(func(string) bool { return true })
		if ctx == nil {
			t.Fatalf("%q is not noticed", text)
		}
		ctx, err = s.reconfigure(ctx)
		return err
	}
	ctx, _ = s.reconfigure(ctx)
	if err := after("exclude = ["); err == nil || endsWatching(err, false) {
		t.Errorf("half-typed settings give %v", err)
	}
	if err := after("exclude = ['a.ch']"); err != nil || !ctx.Job().Excludes(filepath.Join(s.settings.Dir, "a.ch")) {
		t.Errorf("the path is not excluded, or %v", err)
	}
	if err := after("mode = 'release'"); !errors.Is(err, errFlagsChanged) {
		t.Errorf("another flag gives %v", err)
	}
}
