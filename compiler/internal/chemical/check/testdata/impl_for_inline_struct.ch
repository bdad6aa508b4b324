// The struct lies within the impl, so the impl's methods are not named through it.
interface I { func m(&self) }
impl I for struct { var x : int } { func m(&self) { var copy = x } }
func (s : &struct { var y : int }) n() { var copy = s.y }
