// What for-in walks over, and the methods that it calls.
namespace core {
    namespace iterable {
        struct Chunk<T> { var ptr : *T; var len : u64 }
        interface Chunked<T, At> {
            func begin_chunks(&self) : At
            func valid_chunk(&self, at : At) : bool
            func current_chunk(&self, at : At) : Chunk<T>
            func next_chunk(&self, at : At) : At
        }
        interface Iterable<T, At> {
            func begin(&self) : At
            func valid(&self, at : At) : bool
            func current(&self, at : At) : &T
            func next(&self, at : At) : At
        }
        interface ReversibleIterable<T, At> {
            func rbegin(&self) : At
            func previous(&self, at : At) : At
            func count(&self) : u64
        }
    }
}
using namespace core::iterable

func arrays(sized : [4]u8, unsized : []u8) {
    for(var /*:u8*/byte in sized) {}
    for(const& /*:&u8*/byte in sized) {}
    for(var byte in unsized) {} // ERROR E1113
    var primes : []int = [2, 3, 5]
    for(var /*:int*/prime in primes) {}
}

struct Rope {}
impl Chunked<char, int> for Rope {
    func /*@firstChunk*/begin_chunks(&self) : int { return 0 }
    func valid_chunk(&self, at : int) : bool { return false }
    func /*@chunk*/current_chunk(&self, at : int) : Chunk<char> { return Chunk<char> { ptr : null, len : 0 } }
    func next_chunk(&self, at : int) : int { return at + 1 }
}

struct Queue { var head : long }
impl Iterable<long, int> for Queue {
    func begin(&self) : int { return 0 }
    func /*@valid*/valid(&self, at : int) : bool { return at == 0 }
    func /*@current*/current(&self, at : int) : &long { return &head }
    func next(&self, at : int) : int { return at + 1 }
}

struct Deque { var head : bool }
impl Iterable<bool, int> for Deque {
    func begin(&self) : int { return 0 }
    func valid(&self, at : int) : bool { return at == 0 }
    func current(&self, at : int) : &bool { return &head }
    func next(&self, at : int) : int { return at + 1 }
}
impl ReversibleIterable<bool, int> for Deque {
    func /*@last*/rbegin(&self) : int { return 0 }
    func /*@previous*/previous(&self, at : int) : int { return at - 1 }
    func count(&self) : u64 { return 1 }
}

func containers(rope : &Rope, queue : &Queue, deque : &Deque) {
    for(var /*:char*/letter in /*~firstChunk*//*~chunk*/rope) {}
    for(var /*:long*/ticket in /*~valid*//*~current*/queue) {}
    for(var ticket in queue reversed) {} // ERROR E1113
    for(var /*:bool*/flag in /*~last*//*~previous*/deque reversed) {}
}
