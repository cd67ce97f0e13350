# This file has the names and descriptions of the game's data. It is model-translated.

## Classes

class-club = Club
class-pro = Profi

## Tracks

track-bowl = Kessel
    .description = Zwei steile Asphaltwände unter vollen Tribünen und ein Erdhaken im Innenfeld, der zum Riesenreifen ansteigt.
track-crossover = Kreuzung
    .description = Eine Acht durch einen Bauernhof: unter der Brücke durch, durch die Scheune, hinauf zu den Windrädern und oben zurück.
track-docks = Docks
    .description = Der Hafen im Morgengrauen, unter den Kränen und über die Hochbrücke. Das Lagerhaus kürzt ab, solange sein Tor offen ist, und der Hof ist etwas für Mutige.
track-glacier = Gletscher
    .description = Ein Skiort im Schnee: unter der Seilbahn hinauf, um den Riesenschneemann und hinab durchs Eis. Die Eisbahn ist eine Abkürzung für Gleiter.
track-headland = Landzunge
    .description = Mit Vollgas um den Leuchtturm oder durch die Meereshöhle: kürzer, dunkler und nicht breiter als nötig.
track-funfair = Jahrmarkt
    .description = Ein Jahrmarkt am Meer bei Sonnenuntergang: durch den großen Looping, ums Riesenrad, durch die Buden und die Steilwand hinauf.
track-skyway = Himmelsstraße
    .description = Ein Grat zwischen Windrädern am Morgen, mit Korkenzieher, einem Looping, der etwas Tempo braucht, und einer Steilwand.
track-toybox = Spielkiste
    .description = Eine hölzerne Acht auf dem Kinderzimmerboden, zwischen Klötzen und Stiften.
track-lagoon = Lagune
    .description = Eine kurze Runde um eine Insel, die auf einen Bildschirm passt, mit Feldweg, Pfütze und Tunnel.
track-monsoon = Monsun
    .description = Eine Etappe im Regenwald: Schlamm unter den Bäumen, eine Hängebrücke am Wasserfall und Steinwege durch einen Tempel.
track-neon = Neon
    .description = Ein Stadtkurs in nasser Nacht: unter der Bahn, durch den Markt und den Mast und über die Hochstraße.
track-paddock = Fahrerlager
    .description = Eine kurze Acht, die auf einen Bildschirm passt, für die gemeinsame Ansicht.
track-quarry = Steinbruch
    .description = Die Rampe hinab zur Sohle des Steinbruchs und wieder hinaus: Erde, Sand, zwei Sprünge, eine Furt und lose Kisten.
track-ravine = Schlucht
    .description = Eine Canyonstraße mit zweimal der Wahl: über den Fluss springen oder durch den Tunnel, und die obere oder die untere Straße.
track-seawall = Uferdamm
    .description = Ein Anfängerkurs am Meer: am Kai entlang, ums Riesenrad, hinauf durch die Altstadt und an den Klippen zurück.
track-switchback = Serpentine
    .description = Ein Bergpass: aus dem Dorf, vier Kehren den Hang hinauf, am Wasserfall vorbei und unter der Bahn hinab.

## Routes

route-warehouse = Lagerhaus
route-the-yard = der Hof
route-the-rink = die Eisbahn
route-sea-cave = Meereshöhle
route-the-leap = der Sprung
route-low-road = untere Straße

## Vehicles

vehicle-bruiser = Bruiser
    .description = Schwer, heckgetrieben und laut: der Schnellste auf der Geraden, mit einem Heck, das gern ausbricht.
vehicle-dragonfly = Dragonfly
    .description = Ein leichter Gleiter, der in Kehren hineinsticht und sich von allem schubsen lässt.
vehicle-kestrel = Kestrel
    .description = Allradantrieb und ausgeglichen. Das Auto zum Lernen.
vehicle-mammoth = Mammoth
    .description = Zwei Tonnen Renntruck: träge beim Einlenken, doch er springt aus der Kurve und schiebt den Rest beiseite.
vehicle-skimmer = Skimmer
    .description = Ein Gleiter, und der zum Lernen. Richte ihn früh aus und lass ihn rutschen.
vehicle-stiletto = Stiletto
    .description = Ein flacher Prototyp, der vom Abtrieb lebt: je schneller die Kurve, desto lieber.
vehicle-walrus = Walrus
    .description = Ein schwerer Gleiter, der weit ausschwingt und auf der Geraden der schnellste von ihnen ist.
vehicle-wasp = Wasp
    .description = Ein leichter Fronttriebler, der spät bremst und in Kurven sticht, dem aber die Luft ausgeht.
vehicle-zephyr = Zephyr
    .description = Ein leichtes, windschnittiges Coupé mit riesigen Klappen. Gewöhnlich auf den Reifen, glänzend mit der Luftbremse.

## Series

series-club-cup = Club-Pokal
    .description = Vier kurze Rennen in den Club-Autos, von der Küste bis zum Steinbruch.
series-hover-cup = Gleiter-Pokal
    .description = Fünf Rennen auf Luft, über Wasser, Sand und Eis.
series-pro-tour = Profi-Tour
    .description = Sechs Strecken in den schnellsten Autos.
series-first-cup = Einsteiger-Pokal
    .description = Drei kurze, breite Strecken.
series-country-cup = Land-Pokal
    .description = Höfe, Moore und Berge.
series-party-cup = Party-Pokal
    .description = Extras, und in jedem Lauf andere Regeln.
series-stunt-cup = Stunt-Pokal
    .description = Loopings, Sprünge und Steilwände in den schnellsten Autos.
series-turnabout-cup = Kehrtwende-Pokal
    .description = Fünf bekannte Strecken, andersherum.
series-storm-cup = Sturm-Pokal
    .description = Gleiter am Limit, mit Extras.
series-grand-final = Großes Finale
    .description = Die längste Meisterschaft, auf den schwersten Strecken.
tier-first-laps = Erste Runden
    .description = Breite Strecken und wenige Gegner. Lerne bremsen, und dann die Luftbremse.
tier-open-country = Freies Land
    .description = Haarnadeln, loser Grund, Abzweigungen und Strecken andersherum.
tier-other-rules = Andere Regeln
    .description = Extras, und dann in jedem Rennen ein neuer Modus.
tier-on-air = Auf Luft
    .description = Gleiter lenken früh ein, und Wasser, Sand und Eis bremsen sie kaum.
tier-pro = Profi
    .description = Die schnellsten Autos, auf Loopings und Sprüngen.
tier-masters = Meister
    .description = Lange Rennen gegen volle Felder, ohne Gnade.
paint-red = Rot
paint-blue = Blau
paint-yellow = Gelb
paint-green = Grün
paint-pink = Rosa
paint-orange = Orange
paint-violet = Violett
paint-lagoon = Lagune
paint-midnight = Mitternacht
paint-lime = Limette
paint-pearl = Perlmutt
paint-silver = Silber
paint-gold = Gold

## Lessons

lesson-1-brake-and-turn = Bremsen und lenken
    .description = Bremse, solange das Auto gerade steht, lass los und lenke dann. Noch ohne Luftbremse.
lesson-2-air-brake = Die Luftbremse
    .description = Halte die Luftbremse und lenke. Das Auto schwingt ein und dreht viel enger. Lass los, wenn sich die Kurve öffnet.
lesson-3-kick = Der Kick
    .description = Halte die Luftbremse in der Kurve, bis die Klappen golden oder besser pink sind, und lass für einen Schub los. Eine Wand kostet die Ladung.
lesson-4-loose-ground = Loser Untergrund
    .description = Erde haftet weniger, also bremse früher. Die Luftbremse zieht so stark wie auf Asphalt, also nutze sie mehr.
lesson-5-slipstream = Windschatten
    .description = Häng dich hinter das Auto vor dir, bis die Luft vorbeizieht, dann scher aus und zieh vorbei.
lesson-6-whole-lap = Eine ganze Runde
    .description = Alles zusammen: bremsen, einschwingen, Kick, und weg von den Wänden.
lesson-7-drift = Driften
    .description = In diesem Auto beginnt die Handbremse einen Drift. Lenke weiter hinein und bleib auf dem Gas.
lesson-8-hovercraft = Gleiter
    .description = Er hat keine Reifen, also richte ihn früh in die Kurve und halte die Luftbremse.
lesson-9-items = Extras
    .description = Fahr durch eine Kiste, um ein Extra zu bekommen, und nutze es, um Platz für das nächste zu schaffen.

## Cheats

cheat-endless-kick = Endloser Kick
    .description = Dein Kick hält an, bis du bremst.
cheat-ice-everywhere = Überall Eis
    .description = Die Straße ist zugefroren. Ein Gleiter merkt es kaum.
cheat-low-gravity = Wenig Schwerkraft
    .description = Jede Kuppe ist ein Sprung.
cheat-mirror = Spiegel
    .description = Links ist rechts, und rechts ist links.
cheat-tiny-cars = Winzige Autos
    .description = Alle sind nur zwei Drittel so groß.
cheat-wrecking-ball = Abrissbirne
    .description = Du wiegst fünf Tonnen mehr, aber nur, wenn du jemanden triffst.
