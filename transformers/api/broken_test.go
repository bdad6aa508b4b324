package api

import (
	"errors"
	"strings"
	"testing"

	"ex/compiler"
	"ex/compiler/extest"
)

// TestTruncatedSources cuts a library off after each word, and takes that for either release.
// A cut that loses a declaration or breaks the syntax is never passed over in silence.
func TestTruncatedSources(t *testing.T) {
	for name, library := range map[string]struct {
		in   language
		code string
	}{
		"Chemical": {chemical, `public interface I<T> { func f(&self, a : T = 1) : *T }
public variant V { A(n : int) }
@extern public struct S<T = int> : I<T> { var a : [N]u8; union { var b : int } @make func make() { return S { } } }
impl I<int> for V { func f(&self, a : int) : *int { return null } }
public namespace n { public type F = (a : int) => void; public alias g = h }
if(def.windows) { public const N : int = 1 + 2 } else { public enum E : u8 { A = 1 } }
@deprecated public func <T : I<int>> (v : &V) h(a : T, rest : any...) : int where T : I<int> { return v.f(1) }
public func last(){}`},
		"EX Script": {script, `export contract I<T> { n: T, fun f(self) -> Self }
export enum E { A(n: Int), B = 2 }
export class C<T: I<Int>> extends B { let a: [T] = [] init(a: T) { } static fun g(...n: [Int]) -> Int! { 1 } }
class B { b: { x: Int? } }
export type U = "a" | fun(Int) -> B
export { B as D }
export async fun h(a: Int = 1) -> Int { C.g(a) }`},
	} {
		t.Run(name, func(t *testing.T) {
			for end := range len(library.code) {
				if !strings.ContainsRune(" (<\n", rune(library.code[end])) {
					continue
				}
				dir := extest.Unpack(t, library.in("whole", library.code, "")+library.in("cut", library.code[:end], ""))
				for _, order := range [][2]string{{"cut", "whole"}, {"whole", "cut"}} {
					result := extest.RunIn(t, New(), dir, order[0]+"/lib", "--against", order[1]+"/lib", "--write-rules", "rules.toml")
					isSilent := len(result.Diagnostics) == 0 && strings.Contains(result.Stdout, "has not changed")
					isFailure := result.Err != nil && !errors.Is(result.Err, compiler.ErrFindings)
					if isSilent || isFailure && !strings.Contains(result.Err.Error(), "cannot read the API of") {
						t.Errorf("%v, cut after %q: %v\n%s", order, library.code[:end], result.Err, result.Stdout)
					}
				}
			}
		})
	}
}
