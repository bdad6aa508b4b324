func twice(n : int) : int { return n * 2 }
func rim(w : int, h : int) : int { return twice(w + h) }
