# The names and descriptions in this game's data. They are model-translated.

track-first-track = Primer circuito
    .description = Un circuito junto al mar, por el muelle y el casco antiguo.
vehicle-first-car = Primer coche
    .description = Tracción total y fácil de llevar.
class-club = Club
paint-red = Rojo
paint-blue = Azul
paint-yellow = Amarillo
paint-green = Verde
paint-pink = Rosa
