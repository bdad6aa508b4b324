module shapes
source "point.ch"
