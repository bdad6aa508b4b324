package loading

import (
	"os"
	"os/exec"
	"path/filepath"
)

// FindLibraries returns Chemical's libraries folder, or "" if there is none, and the places that it tried.
// A folder that is given is the only place.
func FindLibraries(given string) (dir string, tried []string) {
	try := func(place string) bool {
		place, err := filepath.Abs(place)
		if err != nil {
			return false
		}
		tried = append(tried, place)
		if info, err := os.Stat(place); err == nil && info.IsDir() {
			dir = place
		}
		return dir != ""
	}
	if given != "" {
		try(given)
		return dir, tried
	}
	if home := os.Getenv("CHEMICAL_HOME"); home != "" && try(filepath.Join(home, "libs")) {
		return dir, tried
	}
	if program, err := exec.LookPath("chemical"); err == nil {
		program, err = filepath.EvalSymlinks(program)
		if err == nil && try(filepath.Join(filepath.Dir(program), "libs")) {
			return dir, tried
		}
	}
	if try("/opt/chemical/libs") {
		return dir, tried
	}
	if home, err := os.UserHomeDir(); err == nil {
		try(filepath.Join(home, ".chemical", "libs"))
	}
	return dir, tried
}
