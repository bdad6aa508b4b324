// A struct or a union can be written in place, with or without a name for the field.
struct Packet {
    var kind : u8
    union {
        var /*@code*/code : int
        var text : *char
    };
    struct { var /*@hops*/hops : int } route;
}

func fields(packet : &Packet) {
    var /*:int*/direct = packet./*=code*/code
    packet.route./*=hops*/hops
    packet.hops // ERROR E3102
}
