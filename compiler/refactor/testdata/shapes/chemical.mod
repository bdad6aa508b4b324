module shapes
source "area.ch"
