// An interface can leave a type to its impls. Code that names it through Self or a bound takes it as unknown.
interface Well {
    type /*@Drop*/Drop
    func draw(&self) : Self::/*=Drop*/Drop
    func pour(&mut self, amount : Self::Drop)
}
interface DeepWell : Well { func depth(&self) : int }

struct Spring { var litres : int }
impl Well for Spring {
    type /*^Drop*//*@Litres*/Drop = int
    func draw(&self) : Self::/*=Litres*/Drop { return litres }
    func pour(&mut self, amount : int) { litres += amount }
}

struct Pump<W> { var well : W }
impl<W> Well for Pump<W> where W : /*=Well*/Well {
    type Drop = W::/*=Drop*/Drop
    func draw(&self) : W::Drop { return well.draw() }
    func pour(&mut self, amount : W::Drop) { }
}

struct Bucket<W : Well> { var held : W::/*=Drop*/Drop }
func <W : DeepWell> sample(well : &W) : W::/*=Drop*/Drop { return well.draw() }
func <W> refill(well : &mut W, amount : W::/*=Drop*/Drop) where W : /*@Well*/Well { well.pour(amount) }
func <W : Well> spill(amount : W::Drip) { } // ERROR E3102

func use(spring : &mut Spring) {
    var /*:Spring::Drop*/drawn = spring.draw()
    refill(spring, 2)
}

struct Dry {
    type Drop // ERROR E2110
}
