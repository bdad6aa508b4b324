package soundness_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"ex/compiler/extest"
	"ex/internal/soundness"
	"ex/transformers/js"
)

var (
	firstSeed = flag.Uint64("first", 0, "the first seed")
	seeds     = flag.Uint64("seeds", 10, "how many programs to generate")
	keep      = flag.String("keep", "", "a `folder` for the programs that fail")
)

const (
	editsPerSeed    = 30
	seedsPerProcess = 10
)

// A trial counts the programs of a run, and holds the bundles that are still to be run.
type trial struct {
	tried, accepted, faults int
	folder                  string
	// sources has the archive of each bundle, by its name.
	sources map[string]string
}

func TestAcceptedProgramsDoNotGoWrong(t *testing.T) {
	needNode(t)
	var all trial
	end := *firstSeed + *seeds
	for first := *firstSeed; first < end; first += seedsPerProcess {
		t.Run(fmt.Sprint(first), func(t *testing.T) {
			all.folder = t.TempDir()
			all.sources = map[string]string{}
			for seed := first; seed < min(first+seedsPerProcess, end); seed++ {
				all.compileSeed(t, seed)
			}
			for name, fault := range run(t, all.folder) {
				all.faults++
				fail(t, name, all.sources[name], fault)
			}
		})
	}
	t.Logf("%d programs tried, %d accepted, %d faults", all.tried, all.accepted, all.faults)
	if edited := all.accepted - int(*seeds); edited <= 0 || all.accepted == all.tried {
		t.Error("the edits have to give both programs that are accepted and programs that are not")
	}
}

// compileSeed compiles the program of a seed, which has to be accepted, and some edits of it.
func (r *trial) compileSeed(t *testing.T, seed uint64) {
	program := soundness.Generate(seed)
	name := fmt.Sprint(seed)
	if refusal := r.compile(t, name, program.Original()); refusal != "" {
		fail(t, name, program.Original(), "it is well typed, and refused: "+refusal)
		return
	}
	random := rand.New(rand.NewPCG(seed, 1))
	seen := map[string]bool{program.Original(): true}
	for edit := range editsPerSeed {
		archive := program.Edited(random)
		if !seen[archive] {
			seen[archive] = true
			r.compile(t, fmt.Sprint(seed, "-", edit), archive)
		}
	}
}

// compile writes the bundle of a program, or else returns its first error.
func (r *trial) compile(t *testing.T, name, archive string) string {
	defer func() {
		if crash := recover(); crash != nil {
			fail(t, name, archive, fmt.Sprint("ex crashed: ", crash))
		}
	}()
	r.tried++
	result := extest.Run(t, js.New(), archive, "main.xan", "--bundle", "--prod", "--output", "-")
	for _, d := range result.Diagnostics {
		if d.Code.IsError() {
			return fmt.Sprintf("%s (%s)", d, d.Why)
		}
	}
	if result.Err != nil {
		fail(t, name, archive, result.Err.Error())
		return ""
	}
	r.accepted++
	r.sources[name] = archive
	must(t, os.WriteFile(filepath.Join(r.folder, name), []byte(result.Stdout), 0o666))
	return ""
}

func fail(t *testing.T, name, archive, why string) {
	t.Helper()
	t.Errorf("program %s: %s (-keep FOLDER saves it)", name, why)
	if *keep != "" {
		must(t, os.WriteFile(filepath.Join(*keep, name+".txtar"), []byte(archive), 0o666))
	}
}

// run runs the bundles of a folder in one process, and returns what each threw that went wrong.
func run(t *testing.T, folder string) map[string]string {
	node := exec.CommandContext(t.Context(), "node", filepath.Join("testdata", "run.mjs"), folder)
	node.Stderr = t.Output()
	must(t, node.Run())
	report, err := os.ReadFile(filepath.Join(folder, "faults.json"))
	must(t, err)
	var faults map[string]string
	must(t, json.Unmarshal(report, &faults))
	return faults
}

func TestTheRunnerTellsFaultsFromPanics(t *testing.T) {
	needNode(t)
	folder := extest.Unpack(t, `-- panic --
throw new Error("panic");
-- endless --
while (true) {
}
-- type --
undefined.length;
-- unawaited --
(async () => { await 1; missing; })();
`)
	faults := run(t, folder)
	if len(faults) != 2 || faults["type"] == "" || faults["unawaited"] == "" {
		t.Errorf("want faults in type and unawaited, got %v", faults)
	}
}

func needNode(t *testing.T) {
	if _, err := exec.LookPath("node"); err != nil {
		t.Skip("Node.js is not installed")
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
