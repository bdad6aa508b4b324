// What can stand in a pattern, and after its else.
variant Parcel { /*@Boxed*/Boxed(width : int, /*@label*/label : *char) Flat(sheets : u8) }

func forms(parcel : &Parcel) {
    switch(parcel) {
        Parcel.Boxed => {} // ERROR E1112
        Flat(1) => {} // ERROR E1112
    }
    if(var Boxed{/*~label*//*:*char*/label} = parcel) {}
    if(var Boxed{height} = parcel) {} // ERROR E3102
    var /*:bool*/boxed = parcel is Parcel./*=Boxed*/Boxed
}

func otherwise(parcel : Parcel, count : int) {
    var Flat(/*:u8*/sheets) = parcel else 0
    var Boxed(width, label) = parcel else 0 // ERROR E1112
    var Flat(none) = count else unreachable // ERROR E1112
    while(true) {
        var Flat(leaving) = parcel else break;
        var Flat(skipping) = parcel else continue;
    }
}

func assigning(parcel : Parcel) {
    var Flat(sheets) = parcel else unreachable
    sheets = 2
}
