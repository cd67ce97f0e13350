# This file has the words of the items and the scripts. It is model-translated.

## Items

item-boost = Turbo
item-shield = Escudo
item-oil = Aceite
item-dart = Dardo
item-seeker = Buscador
item-pulse = Pulso

## Modes

script-elimination = Eliminación
    .description = En cada vuelta queda fuera el último coche. Gana el que queda.
script-drift-attack = Ataque de derrapes
    .description = Derrapa para sumar puntos hasta que acabe el tiempo. Un derrape cuenta al terminar, así que evita los muros.
script-speed-traps = Radares
    .description = Tu velocidad en cada puerta de luz se suma a tus puntos. Gana quien tenga más.
script-team-race = Carrera por equipos
    .description = Rojos contra azules. Cada coche gana un punto por cada coche que deja atrás, y vence el equipo con más.
script-chase = Persecución
    .description = El coche rojo caza a los demás, y al que toca queda fuera. Sigue libre hasta que acabe el tiempo.
script-checkpoints = Puntos de control
    .description = Cada puerta de luz añade tiempo a tu reloj, y cada vez menos. Llega a todas las que puedas.

## What the scripts show

text-cars-left = Quedan
text-driver-is-out = { $driver } queda fuera
text-time = Tiempo
text-time-is-up = Se acabó el tiempo
text-drift = Derrape
text-points-lost = Puntos perdidos
text-speed-km-h = { $speed } km/h
text-red = Rojos
text-blue = Azules
text-red-wins = Ganan los rojos
text-blue-wins = Ganan los azules
text-a-draw = Empate
text-driver-is-the-hunter = { $driver } es el cazador
text-the-hunt-is-on = Empieza la caza
text-driver-is-caught = Han cazado a { $driver }
text-the-hunter-wins = Gana el cazador
text-the-runners-win = Ganan los fugitivos
text-seconds-s-more = { $seconds } s más
