// What runs a destructor, and which types have one through their parts.
struct Socket { @delete func /*@close*/close(&mut self) {} }
struct Slot<T> { var content : T }
struct Server { var listening : Slot<Socket> }
struct Counter { var count : Slot<int> }

func explicitly(pointer : *mut Socket, other : *mut Socket, number : int) {
    /*~close*/destruct pointer
    /*~close*/delete other
    destruct number // ERROR E1108
}

func stop(server : Server) {}
func print(counter : Counter) {}
func throughParts(server : Server, counter : Counter) {
    print(counter)
    print(counter)
    stop(server)
    stop(server) // ERROR E1116
}

var leaked : Socket // ERROR E1118
@never_destructed var kept : Socket
