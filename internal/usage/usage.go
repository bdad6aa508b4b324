// Package usage makes the error of a wrong call, for the packages below and beside compiler.Usagef.
package usage

import (
	"errors"
	"fmt"
)

// Err is what [errors.Is] finds in each error of [Errorf].
var Err = errors.New("a wrong call")

type wrongCall struct{ message string }

func (e *wrongCall) Error() string { return e.message }

func (*wrongCall) Unwrap() error { return Err }

// Errorf returns an error that ends a run with status 2.
func Errorf(format string, args ...any) error { return &wrongCall{fmt.Sprintf(format, args...)} }
