package diag

import "fmt"

// A UsageError is a wrong call. It ends a run with status 2.
type UsageError struct{ message string }

// Error returns the message.
func (e *UsageError) Error() string { return e.message }

// Usagef returns a [UsageError] with a formatted message.
func Usagef(format string, args ...any) error { return &UsageError{fmt.Sprintf(format, args...)} }
