# The names and descriptions in this game's data. They are model-translated.

track-first-track = Erste Strecke
    .description = Ein Rundkurs am Meer, am Kai entlang und durch die Altstadt.
vehicle-first-car = Erstes Auto
    .description = Allradantrieb und gutmütig.
class-club = Club
paint-red = Rot
paint-blue = Blau
paint-yellow = Gelb
paint-green = Grün
paint-pink = Rosa
