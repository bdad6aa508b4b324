package outdir

import (
	"errors"
	"io"
	"os"
	"path"
	"syscall"
)

// Write has fill produce the file at one of the folder's paths. The file is not buffered.
func (f *Folder) Write(name string, fill func(io.Writer) error) error {
	if makeFolder := f.missing[path.Dir(name)]; makeFolder != nil {
		if err := makeFolder(); err != nil {
			return err
		}
	}
	// O_NONBLOCK means nothing for a regular file, and saves Go from switching it on and off.
	flags := os.O_WRONLY | syscall.O_NONBLOCK
	if !f.existing[name] {
		flags |= os.O_CREATE | os.O_EXCL
	}
	file, err := os.OpenFile(f.locate(name), flags, 0o666)
	if err != nil {
		return err
	}
	var sum checksum
	err = fill(io.MultiWriter(file, &sum))
	// An old file is cut to size afterwards, since emptying it first makes some file systems write it through.
	if err == nil && f.existing[name] {
		err = truncateHere(file)
	}
	err = errors.Join(err, file.Close())
	sum.known = err == nil
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.listed[name] = sum
	return err
}

// truncateHere cuts off what follows the bytes that have been written.
func truncateHere(file *os.File) error {
	size, err := file.Seek(0, io.SeekCurrent)
	if err != nil {
		return err
	}
	return file.Truncate(size)
}
