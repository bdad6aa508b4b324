package digraph

import (
	"math/rand/v2"
	"testing"
)

func reaches(successors [][]int, from int) map[int]bool {
	seen := map[int]bool{from: true}
	for pending := []int{from}; len(pending) > 0; pending = pending[1:] {
		for _, next := range successors[pending[0]] {
			if !seen[next] {
				seen[next], pending = true, append(pending, next)
			}
		}
	}
	return seen
}

func TestComponentsAreMutualReachability(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		successors := make([][]int, 1+random.IntN(9))
		for range random.IntN(14) {
			from := random.IntN(len(successors))
			successors[from] = append(successors[from], random.IntN(len(successors)))
		}
		component, _ := Components(successors)
		for a := range successors {
			for b := range reaches(successors, a) {
				if mutual := reaches(successors, b)[a]; mutual && component[a] != component[b] || !mutual && component[a] <= component[b] {
					t.Fatalf("%v: components %v misplace %d and %d", successors, component, a, b)
				}
			}
		}
	}
}

func TestLongRing(t *testing.T) {
	successors := make([][]int, 200_000)
	for node := range successors {
		successors[node] = []int{(node + 1) % len(successors)}
	}
	if _, count := Components(successors); count != 1 {
		t.Errorf("got %d components, want 1", count)
	}
}
