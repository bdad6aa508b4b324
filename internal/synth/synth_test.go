package synth_test

import (
	"slices"
	"testing"

	"ex/compiler/extest"
	"ex/internal/synth"
	"ex/transformers/check"
)

func TestEveryShapeIsValid(t *testing.T) {
	for _, shape := range slices.Concat(synth.Scaling(), synth.Chains(), []synth.Shape{synth.Hello(), synth.Program(), synth.Script()}) {
		t.Run(shape.Name, func(t *testing.T) {
			dir := t.TempDir()
			if err := shape.Write(dir, shape.Size/10); err != nil {
				t.Fatal(err)
			}
			if result := extest.RunIn(t, check.New(), dir); result.Err != nil || len(result.Diagnostics) > 0 {
				t.Errorf("got the error %v and %v", result.Err, result.Diagnostics[:min(len(result.Diagnostics), 5)])
			}
		})
	}
}
