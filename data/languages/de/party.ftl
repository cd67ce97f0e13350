# This file has the words of the items and the scripts. It is model-translated.

## Items

item-boost = Schub
item-shield = Schild
item-oil = Öl
item-dart = Pfeil
item-seeker = Sucher
item-pulse = Impuls

## Modes

script-elimination = Ausscheidung
    .description = In jeder Runde scheidet der Letzte aus. Wer übrig bleibt, gewinnt.
script-drift-attack = Drift-Jagd
    .description = Drifte um Punkte, bis die Zeit um ist. Ein Drift zählt erst an seinem Ende, also bleib weg von den Wänden.
script-speed-traps = Radarfallen
    .description = Dein Tempo an jedem Lichttor zählt zu deinen Punkten. Die meisten Punkte gewinnen.
script-team-race = Teamrennen
    .description = Rot gegen Blau. Jedes Auto bekommt einen Punkt für jedes Auto hinter ihm, und das Team mit den meisten gewinnt.
script-chase = Verfolgung
    .description = Das rote Auto jagt die anderen, und wen es berührt, der ist raus. Bleib frei, bis die Zeit um ist.
script-checkpoints = Kontrollpunkte
    .description = Jedes Lichttor bringt dir Zeit, und jedes Mal weniger. Erreiche so viele wie möglich.

## What the scripts show

text-cars-left = Übrig
text-driver-is-out = { $driver } ist raus
text-time = Zeit
text-time-is-up = Die Zeit ist um
text-drift = Drift
text-points-lost = Punkte verloren
text-speed-km-h = { $speed } km/h
text-red = Rot
text-blue = Blau
text-red-wins = Rot gewinnt
text-blue-wins = Blau gewinnt
text-a-draw = Unentschieden
text-driver-is-the-hunter = { $driver } ist der Jäger
text-the-hunt-is-on = Die Jagd beginnt
text-driver-is-caught = { $driver } ist gefangen
text-the-hunter-wins = Der Jäger gewinnt
text-the-runners-win = Die Gejagten gewinnen
text-seconds-s-more = { $seconds } s mehr
