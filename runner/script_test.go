package runner_test

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"ex/runner"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"ex": runner.Main}) }

// TestScripts runs the end-to-end tests. Beyond testscript's own commands, a script has
//
//	ex ARGS             run ex; `! ex` expects it to fail
//	status N ex ARGS    run a program, and expect the exit status N
//	cpdir FROM TO       copy a folder, such as $DOCS_TARGET
//	[corpus]            the condition that $EX_CORPUS is set
//
// UPDATE_SCRIPTS=1 rewrites the files that `cmp` compares with.
func TestScripts(t *testing.T) {
	docsTarget, err := filepath.Abs("../docs-target")
	if err != nil {
		t.Fatal(err)
	}
	goSettings := goSettings(t)
	testscript.Run(t, testscript.Params{
		Dir:           "testdata/script",
		UpdateScripts: os.Getenv("UPDATE_SCRIPTS") != "",
		Setup: func(env *testscript.Env) error {
			home := filepath.Join(env.WorkDir, ".home")
			env.Setenv("HOME", home)
			env.Setenv("LocalAppData", filepath.Join(home, "cache"))
			env.Setenv("DOCS_TARGET", docsTarget)
			env.Setenv("EX_CORPUS", os.Getenv("EX_CORPUS"))
			for name, value := range goSettings {
				env.Setenv(name, value)
			}
			return os.Mkdir(home, 0o777)
		},
		Condition: func(condition string) (bool, error) {
			if condition != "corpus" {
				return false, errors.New("unknown condition " + condition)
			}
			return os.Getenv("EX_CORPUS") != "", nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": expectStatus, "cpdir": copyFolder},
	})
}

// goSettings lets scripts build transformers with this machine's caches, whatever folder they are in.
func goSettings(t *testing.T) map[string]string {
	t.Helper()
	settings := map[string]string{}
	output, err := exec.Command("go", "env", "-json", "GOCACHE", "GOMODCACHE", "GOTOOLCHAIN").Output()
	err = errors.Join(err, json.Unmarshal(output, &settings))
	if err != nil {
		t.Fatal(err)
	}
	settings["GOFLAGS"], settings["GOPROXY"] = "-trimpath", "off"
	return settings
}

func expectStatus(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: status N program [args]")
	}
	status := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("the exit status is %d, not %s", status, args[0])
	}
}

func copyFolder(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 2 {
		ts.Fatalf("usage: cpdir from to")
	}
	ts.Check(os.CopyFS(ts.MkAbs(args[1]), os.DirFS(ts.MkAbs(args[0]))))
}
