package runner

import (
	"fmt"
	"path/filepath"

	"ex/compiler"
	"ex/runner/internal/own"
)

func newTransformer(folder string) error {
	if folder == "" {
		return compiler.Usagef("name a folder: ex new ./mytool")
	}
	created, err := own.New(folder)
	if err != nil {
		return err
	}
	if !own.IsFolder(folder) {
		folder = "./" + filepath.ToSlash(folder)
	}
	if created {
		_, err = fmt.Printf("Wrote a transformer to %[1]s. Edit its main.go, and try:\n  ex run %[1]s <target>\n  go -C %[1]s test\n", folder)
	} else {
		_, err = fmt.Printf("%s is a transformer already. Its copy of the API is now that of this ex.\n", folder)
	}
	return err
}
