package refactor_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"path/filepath"
	"strings"

	"ex/compiler"
	"ex/compiler/edit"
	"ex/compiler/module"
	"ex/compiler/refactor"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// shapes loads a small target. A transformer is given its context.
func shapes(stdout io.Writer) *compiler.TransformerContext {
	job := compiler.Job{Target: filepath.Join("testdata", "shapes"), Config: module.HostConfig(), Stdout: stdout}
	return must(compiler.NewContext(context.Background(), job))
}

// A rewrite and a rename, each on the result of the one before.
func Example() {
	var diff strings.Builder
	ctx := shapes(&diff)
	session := must(edit.Begin(ctx, &edit.Options{}))
	refactorer := refactor.New(ctx, session)

	calls := must(refactor.ParsePattern(ctx.Language(), "twice($X)"))
	must(refactorer.Apply(must(refactor.Rewrite(calls, "2 * $X"))))
	must(refactorer.Apply(must(refactor.Rename(ctx.Language(), "rim", "perimeter"))))

	if err := session.Finish(); err != nil {
		log.Fatal(err)
	}
	_, hunks, _ := strings.Cut(diff.String(), "@@") // the header depends on where the checkout is
	fmt.Print("@@", hunks)
	// Output:
	// @@ -1,2 +1,2 @@
	//  func twice(n : int) : int { return n * 2 }
	// -func rim(w : int, h : int) : int { return twice(w + h) }
	// +func perimeter(w : int, h : int) : int { return 2 * (w + h) }
}

// An editor names the symbol by a position, and shows why a rename is refused.
func ExampleRename() {
	ctx := shapes(io.Discard)
	session := must(edit.Begin(ctx, &edit.Options{}))

	rename := must(refactor.Rename(ctx.Language(), "area.ch:2:10", "h"))
	if _, err := refactor.New(ctx, session).Apply(rename); errors.Is(err, edit.ErrRefused) {
		for _, reason := range ctx.Diagnostics() {
			fmt.Println(reason.Code, reason.Message)
		}
	}
	// Output:
	// E8211 cannot rename `w`: there is already a `rim::h`
}
