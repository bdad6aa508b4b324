package driver

import (
	"runtime/debug"
	"runtime/metrics"
	"testing"
)

const mebibyte = 1 << 20

func TestGrowthPercentLeadsToTheNextCollection(t *testing.T) {
	// Each pair is the live heap and the size at which Go collects next, in MiB.
	for live, want := range map[int64]int64{
		0: 96, 1: 96, 4: 96, 32: 96, 64: 96, // a small heap grows to one size
		70: 105, 78: 117, // but by at least a half
		80: 600, 300: 600, 400: 600, // a full heap grows to the large size
		500: 750, 100_000: 150_000,
	} {
		percent := int64(new(tuner).growthPercent(live * mebibyte))
		got := max(live*mebibyte*(100+percent)/100, goMinimumHeap*percent/100) / mebibyte
		if got != want {
			t.Errorf("with %d MiB alive, %d%% collects at %d MiB, want %d", live, percent, got, want)
		}
	}
}

func TestARunThatMakesGarbageWaitsForNoLargeHeap(t *testing.T) {
	editing := &tuner{makesGarbage: true}
	if got := editing.growthPercent(fullHeap); got != leastPercent {
		t.Errorf("a full heap may grow by %d%%", got)
	}
}

func collectorPercent() int {
	sample := []metrics.Sample{{Name: "/gc/gogc:percent"}}
	metrics.Read(sample)
	return int(sample[0].Value.Uint64())
}

func TestAStoppedTunerLeavesTheCollectorAlone(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	tuner := new(tuner)
	tuner.pace()
	if got := collectorPercent(); got < leastPercent {
		t.Errorf("pacing sets %d%%", got)
	}
	tuner.stop()
	tuner.pace()
	if got := collectorPercent(); got != goPercent {
		t.Errorf("after stopping, pacing sets %d%%", got)
	}
}

func TestTheUsersSettingsWin(t *testing.T) {
	// Go reads both variables only when it starts, so the test applies them too.
	t.Setenv("GOGC", "77")
	t.Setenv("GOMEMLIMIT", "3GiB")
	defer debug.SetGCPercent(debug.SetGCPercent(77))
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(3 << 30))
	stop := tuneForOneRun(false)
	defer stop()
	if percent, limit := collectorPercent(), debug.SetMemoryLimit(-1); percent != 77 || limit != 3<<30 {
		t.Errorf("got %d%% and a limit of %d", percent, limit)
	}
}
