package intern

import (
	"slices"
	"strconv"
	"sync"
	"testing"

	"ex/compiler/syntax"
)

func TestNamesAgreeAcrossGoroutines(t *testing.T) {
	names := NewTable()
	var results [4][1000]syntax.Name
	var group sync.WaitGroup
	for worker := range results {
		group.Go(func() {
			for word := range results[worker] {
				results[worker][word] = names.Intern("w" + strconv.Itoa(word))
			}
		})
	}
	group.Wait()
	distinct := slices.Compact(slices.Sorted(slices.Values(results[0][:])))
	if len(distinct) != 1000 || distinct[0] == 0 || int(distinct[999]) >= names.Limit() {
		t.Errorf("got %d names up to %d", len(distinct), names.Limit())
	}
	for _, result := range results {
		if result != results[0] {
			t.Error("one word has two names")
		}
	}
}
