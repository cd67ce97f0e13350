# All that the menus and the display say, in the Fluent format. It is model-translated.

## The language itself

language-name = Deutsch
list = { $first }, { $second }
just = { $text }
place = { $place }.
place-suffix = .
out-of = { $count } von { $all }
seconds-out-of = { $seconds } von { $all } s
laps =
    { $count ->
        [one] { $count } Runde
       *[other] { $count } Runden
    }
rivals = { $count } Gegner
medals =
    { $count ->
        [one] { $count } Medaille
       *[other] { $count } Medaillen
    }
titles = { $count } Titel
on = an
off = aus
yes = ja
not-yet = noch nicht
player-number = Spieler { $number }
driver-lead-car = Führungswagen
reversed-track = { $track } rückwärts
route-number = Route { $number }
division = { $kind } { $class }
kind-hovercraft = Gleiter
medal-gold = Gold
medal-platinum = Platin
medal-silver = Silber
medal-bronze = Bronze

## Keys and buttons. Any other is shown as it is printed.

key-enter = Enter
key-space = Leertaste
key-enter-or-space = Enter oder Leertaste
key-shift = Umschalt
key-right-shift = Umschalt rechts
key-backspace = Rücktaste
key-delete = Löschen
key-done = Fertig
key-left = Links
key-right = Rechts
key-up = Hoch
key-down = Runter
key-left-right = Links, rechts
key-up-down = Hoch, runter
key-stick = Stick
key-left-stick = Linker Stick
key-right-stick = Rechter Stick
key-triggers = Trigger
key-arrows-or-drag = Pfeile oder ziehen
key-none = keine
d-pad = Steuerkreuz { $way }
device = Gerät
device-keyboard = Tastatur
device-left-keys = linke Tasten
device-right-keys = rechte Tasten

## Controls

action-steer = Lenken
action-steer-left = Links lenken
action-steer-right = Rechts lenken
action-throttle = Gas
action-brake = Bremse
action-air-brake = Luftbremse
action-handbrake = Handbremse
action-item = Extra
action-reset = Zurücksetzen
action-look-back = Zurückblicken
action-camera = Kamera
action-next-car = Nächstes Auto
action-pause = Pause
action-rewind = Zurückspulen
action-flag-as-good = Als gut markieren
action-flag-as-bad = Als schlecht markieren
action-tune = Abstimmen
heading-controls = STEUERUNG
controls = Steuerung
usual-controls = Übliche Steuerung wiederherstellen
buttons = Tasten und Knöpfe
left-hand-only = Nur linke Hand
right-hand-only = Nur rechte Hand
one-hand-help = Legt alles, was ein Rennen braucht, unter eine Hand und schaltet das automatische Gas ein.
bind-key = Drücke eine Taste für { $action }. Esc bricht ab
bind-button = Drücke für { $action } eine Taste oder bewege eine Achse ganz. Esc oder Start bricht ab
bind-let-go = Jetzt loslassen
pad-lost = { $pad } wurde getrennt. Es bekommt seinen Platz wieder, sobald es zurück ist.

## Hints at the foot of a page

hint-choose = Wählen
hint-back = Zurück
hint-change = Ändern
hint-race-settings = Renneinstellungen
hint-profile = Profil
hint-skip = Überspringen
hint-type = Tippen
hint-take = Auslösen
hint-circle = Kreisen
hint-aim = Zielen
hint-zoom = Zoom
hint-shared-view = Ansicht: gemeinsam, von oben
hint-split-view = Ansicht: geteilt
hint-side-by-side = Ansicht: nebeneinander
cancel = Abbrechen
sure = Sicher? Erneut wählen

## The title

play = Spielen
career = Karriere
trophies = Trophäen
cheats-on = Cheats an
replays = Wiederholungen
options = Optionen
zip-races = Rennen einsenden
races-zipped =
    { $count ->
        [one] { $count } Rennen liegt in { $path }. Schicke diese Datei an das Team.
       *[other] { $count } Rennen liegen in { $path }. Schicke diese Datei an das Team.
    }
workbench = Werkbank
    .help = Stimme Autos ab und baue Strecken, während du fährst. F1 öffnet sie auch.
quit = Beenden
heading-quit = SPIEL BEENDEN?
school-offer = Neu hier? Besuche die Fahrschule
heading-credits = MITWIRKENDE
credits = Mitwirkende
made-with = Erstellt mit { $engine }

## Modes

heading-play = SPIELEN
won = { $count } gewonnen
mode-quick-race = Schnelles Rennen
    .help = Jede Strecke, bis zu 20 Autos und bis zu acht Spieler an einem Bildschirm.
mode-time-trial = Zeitfahren
    .help = Allein gegen den Geist deiner besten Runde.
mode-championship = Meisterschaft
    .help = Eine Reihe von Strecken, um Punkte. Ein gutes Ergebnis kann schnellere Autos freischalten.
mode-arcade = Arcade
    .help = Rennen um Rennen, bis du zu oft verloren hast. Für Schraubenschlüssel gibt es Upgrades. Achte auf den Tornado.
mode-party = Party
    .help = Rennen mit anderen Regeln, allein oder zu mehreren.
heading-party = PARTY
mode-endless = Endlos
    .help = Die Straße entsteht beim Fahren und wird so schwer, wie du gut bist. Komm gegen die Uhr so weit wie möglich.
mode-lesson = Fahrschule
    .help = Kurze Lektionen, in denen es Medaillen zu gewinnen gibt.
lan = LAN
    .help = Fahre gegen andere in deinem Netzwerk.

## Choosing a race

heading-track = STRECKE
track = Strecke
random-track = Zufällige Strecke
car = Auto
mode = Modus
direction = Richtung
forward = Vorwärts
reverse = Rückwärts
one-way-track = Diese Strecke geht nur in eine Richtung und wird vorwärts gefahren.
lap-count = Runden
rival-count = Gegner
the-items = Extras
items = Extras
length = Länge
stage-length = Etappe, in einem Lauf
trial-record = Rekord im Zeitfahren
record-in = { $time }  mit { $vehicle }
record-in-with-help = { $time }  mit { $vehicle }, mit Hilfe
none-yet = noch keiner
none-since-change = keiner seit dem Umbau
difficulty = Schwierigkeit
difficulty-none = Standard
    .help = Die Gegner fahren so, wie das Spiel es vorgibt.
difficulty-easy = Leicht
    .help = Die Gegner bremsen früh, lupfen und fahren weite Bögen. Für das erste Rennen.
difficulty-medium = Mittel
    .help = Die Gegner sind beständig, lassen aber Lücken.
difficulty-hard = Schwer
    .help = Du brauchst die Luftbremse und darfst kaum Fehler machen.
difficulty-expert = Experte
    .help = Die Gegner holen alles aus ihren Autos heraus.
difficulty-matched = Angepasst
    .help = Die Gegner fahren dein Tempo. Fährst du besser als sonst, landest du weiter vorn.

## The garage

join-on-pad = Mit freiem Pad mitspielen
join-on-keys = Mit der Tastatur mitspielen
join-by-sharing-keys = Tastatur teilen
paint = Lack
own-paint = wie ab Werk
ready = Bereit
card-locked = GESPERRT
card-ready = BEREIT
card-ask-ready = BEREIT?
card-race = START
card-pad = PAD { $number }
card-keys = TASTEN
card-left-keys = WASD
card-right-keys = PFEILE
card-top-speed = SPITZE
card-sprint = 0 AUF { $speed }
card-braking = BREMSWEG
card-turning = RADIUS
card-weight = GEWICHT
unlock-by-series = Zum Freischalten: Beende { $series } als { $place } oder besser.
unlock-by-wins =
    { $count ->
        [one] { $count } Sieg schaltet es frei.
       *[other] { $count } Siege schalten es frei.
    }
unlock-by-medals =
    { $count ->
        [one] { $count } Medaille schaltet es frei.
       *[other] { $count } Medaillen schalten es frei.
    }
unlock-by-stars =
    { $count ->
        [one] { $count } Stern in der Karriere schaltet es frei.
       *[other] { $count } Sterne in der Karriere schalten es frei.
    }

## Championships

heading-championship = MEISTERSCHAFT
locked = gesperrt
round-number = Lauf { $round }
best-place = Bestwert { $place }
start-over = Neu beginnen
next = Als Nächstes
always-on = Immer auf { $difficulty }.
series-unlocks = Werde { $place } oder besser, um die Klasse { $class } freizuschalten.
series-round = { $series }, Lauf { $round } von { $rounds }
heading-after-round = NACH LAUF { $round } VON { $rounds }
heading-champion = MEISTER
heading-final-place = DU WIRST { $place }
class-unlocked = Die Klasse { $class } steht dir jetzt offen.
standings = Tabelle
next-round = Nächster Lauf

## Arcade

heading-arcade = ARCADE
heading-run-over = SERIE VORBEI
arcade-outlook = Arcade, Rennen { $race }, { $losses } von { $most } verloren
wrenches = Schlüssel
wins = Siege
wins-and-best = { $wins }   (beste Serie { $best })
losses = Niederlagen
ai-power = KI-Leistung
ai-upgrades = KI-Upgrades
upgrades = Upgrades
upgrade-speed = Tempo
upgrade-acceleration = Beschleunigung
upgrade-grip = Haftung
upgrade-toughness = Robustheit
effect-speed = { $amount } % mehr Höchsttempo
effect-acceleration = { $amount } % mehr Drehmoment
effect-grip = { $amount } % mehr Haftung
effect-toughness = { $amount } kg mehr bei Zusammenstößen
upgrade-level = Stufe { $level } von { $levels }. Jede bringt { $effect }.
full = voll
price = { $count } Schlüssel
everyone-gets-upgrades = Was du kaufst, bekommen alle Spieler.
new-run = Neue Serie
race-number = Rennen { $number }
arcade-goal =
    { $place ->
        [one] Werde Erster, um zu gewinnen. Fahre durch Schraubenschlüssel, um sie einzusammeln.
       *[other] Komm unter die ersten { $place }, um zu gewinnen. Fahre durch Schraubenschlüssel, um sie einzusammeln.
    }
give-up-run = Aufgeben und neu beginnen
verdict-win = EIN SIEG
verdict-loss = EINE NIEDERLAGE
heading-leave = RENNEN VERLASSEN?
leaving-is-a-loss = Wer dieses Rennen verlässt, verliert es.
leaving-costs-a-life = Verlassen zählt als eine der Niederlagen dieser Serie.
stay = Bleiben
leave-and-lose = Gehen und verlieren
give-up-race = Rennen aufgeben

## The driving school

heading-school = FAHRSCHULE
heading-not-yet = NOCH NICHT
passed = bestanden
your-time = Deine Zeit
your-void-time = Deine Zeit, nicht gewertet
your-best = Dein Bestwert
lesson-tips = Zurücksetzen, meist Y oder R, startet eine Lektion neu. In den Optionen gibt es eine Lenkhilfe.
try-again = Noch einmal
next-lesson = Nächste Lektion
all-lessons = Alle Lektionen
skill-air-brake = Luftbremse
skill-kicks = Kicks
skill-slipstream = Windschatten
skill-drift = Drift
skill-items = Extras
advice-no-air-brake = Diese Lektion geht ohne Luftbremse: erst bremsen, dann lenken.
advice-need-air-brake = Du hast { $progress } mit der Luftbremse gelenkt: Halte sie die ganze Kurve über gedrückt.
advice-need-kicks = Du hast { $progress } Kicks gezündet: Halte die Luftbremse, bis die Klappen golden werden, und lass dann los.
advice-need-slipstream = Du warst { $progress } im Windschatten: Bleib dicht hinter dem Auto, bis die Luft vorbeizieht.
advice-need-drift = Du bist { $progress } gedriftet: Zieh beim Einlenken die Handbremse, lenke weiter und bleib auf dem Gas.
advice-need-items = Du hast { $progress } Extras benutzt: Fahr durch die Kisten und nutze jedes Extra vor der nächsten Kiste.
advice-steer-yourself = Die Hilfe ist gefahren: Lenke selbst durch die Kurven, dann hält sie dich nur von den Wänden fern.
prompt-brake = Jetzt bremsen
prompt-air-brake = Halten und lenken
prompt-drift = Jetzt driften
prompt-kick = Loslassen für den Kick
prompt-let-go = Loslassen
prompt-item = Extra benutzen
advice-keep-charge = Eine Wand hat dich die Ladung gekostet: Fahr etwas langsamer hinein und halte Abstand, bis du loslässt.
advice-brake-earlier = Du kamst { $speed } zu schnell an die Wand: Bremse früher, solange das Auto gerade steht.
advice-turn-earlier = Dein Tempo an der Wand war in Ordnung: Schau weiter voraus und lenke früher und sanfter.
advice-stay-on = Du warst { $seconds } s neben der Strecke, wo es langsam ist: Geh die Kurven etwas ruhiger an.
advice-close-flaps = Die Luftbremse hat { $seconds } s lang auf der Geraden gebremst: Lass los, wenn sich die Kurve öffnet.
advice-use-air-brake = Du hast die Luftbremse kaum benutzt: Halte sie in engen Kurven, dann geht es viel schneller.
advice-more-speed = Eine Kurve geht { $speed } schneller, als du sie gefahren bist: Bremse weniger und vertrau dem Auto.
advice-more-throttle = Du hattest { $share } % der Zeit Vollgas, möglich sind { $possible } %: Gib früher Gas.
advice-whole-road = Dein Kurventempo stimmt: Nutze jetzt die ganze Breite, von außen nach innen und wieder hinaus.
advice-no-time = Die KI konnte diese Lektion nicht beenden, also gibt es keine Richtzeit.
advice-well-done = Das war sauber und schnell. Es gibt nichts zu verbessern.

## The display

hud-go = LOS!
hud-lap = RUNDE
hud-stage = ETAPPE
hud-time = ZEIT
hud-last = LETZTE
hud-best = BESTE
hud-friend = FREUND
hud-best-lap = BESTE RUNDE
hud-final-lap = LETZTE RUNDE
hud-finish = ZIEL
hud-home = ZIEL
hud-off-course = NEBEN DER STRECKE
hud-wrong-way = FALSCHE RICHTUNG
hud-no-shortcuts = KEINE ABKÜRZUNGEN
hud-back-on-track = ZURÜCK AUF DER STRECKE
hud-route-shut = { $route }: ZU
hud-route-only = { $route }: EINZIGER WEG
hud-reverse-gear = R
hud-air-brake = LUFTBREMSE
hud-kick-ready = KICK BEREIT
hud-big-kick = GROSSER KICK
hud-kick = KICK
hud-slipstream = WINDSCHATTEN
hud-drift = DRIFT { $degrees }°
hud-power = LEISTUNG { $percent } %
hud-rewind = «  ZURÜCK
hud-round = LAUF { $round } VON { $rounds }
hud-incoming = GEFAHR VON HINTEN
hud-parry = JETZT LUFTBREMSE
hud-blocked = ABGEWEHRT
hud-wrenches = SCHLÜSSEL
hud-ai-power = KI-KRAFT
hud-losses = VERLOREN
hud-road = STRASSE
hud-time-up = ZEIT UM
hud-new-record = NEUER REKORD
hud-record-in = mit { $vehicle }
hud-run-up = ANLAUF: DIE RUNDE BEGINNT AN DER LINIE
hud-void-lap = GEÄNDERT, GESPULT ODER CHEAT: KEIN REKORD
flags-hint = Moment markieren:  { $good } gut,  { $bad } schlecht
flagged-good = Als gut markiert.
flagged-bad = Als schlecht markiert.
graphics-lost = Das Grafikgerät ging verloren und wurde neu geöffnet.

## The pause and the results

heading-paused = PAUSE
heading-results = ERGEBNIS
resume = Weiter
restart = Neustart
photo = Foto
watch-replay = Wiederholung ansehen
save-replay = Wiederholung speichern
main-menu = Hauptmenü
continue = Weiter
race-again = Noch ein Rennen
next-track = Nächste Strecke
another-car = Anderes Auto
save-ghost = Geist speichern
ghost-saved = Schick { $path } an einen Freund. Er zieht die Datei auf das Spiel und fährt dagegen.
friends-lap = Runde deines Freundes
saved-as = Gespeichert: { $path }
column-driver = FAHRER
column-car = AUTO
column-best-lap = BESTE RUNDE
column-time = ZEIT
column-score = PUNKTE
column-last-race = LETZTER LAUF
column-points = PUNKTE
out = raus
racing = fährt
distance = Distanz
time = Zeit
sector = S{ $number }
record = Rekord
other-tuning = Andere Abstimmung
lap-number = Runde { $number }
not-counted = ungültig
a-record = Rekord
record-had-help = Der Rekord entstand mit Hilfe
help-line = Linie
help-steering = Lenkung
help-throttle = Gas
help-slowed = langsameres Spiel

## The career

heading-career = KARRIERE
event-race = Rennen
event-duel = Duell mit { $rival }
stars =
    { $count ->
        [one] { $count } Stern
       *[other] { $count } Sterne
    }
stars-to-go =
    { $count ->
        [one] noch { $count } Stern
       *[other] noch { $count } Sterne
    }
tier-needs =
    { $count ->
        [one] Gewinne noch { $count } Stern, um diese Rennen zu öffnen.
       *[other] Gewinne noch { $count } Sterne, um diese Rennen zu öffnen.
    }
next-event = Nächstes Rennen
new-vehicle = Neues Fahrzeug
new-tier = Jetzt offen
new-paint = Neuer Lack
new-cheat = Neuer Cheat
heading-trophies = TROPHÄEN
totals = Übersicht
career-stars = Sterne
career-races = Rennen
career-medals = Medaillen
medal-counts = { $gold } Gold, { $silver } Silber, { $bronze } Bronze
career-lessons = Bestandene Lektionen
career-trials = Strecken mit Zeitfahr-Medaille
career-titles = Meistertitel
career-classes = Freigeschaltete Klassen
career-cheats = Cheats
still-to-win = Noch zu gewinnen: { $needs }.
cheat-rule = Ein schnelles Rennen oder Zeitfahren mit Cheat bringt weder Rekord noch Gewinn.
cheat-is-on = Ein Cheat ist an. Dieses Rennen bringt weder Rekord noch Gewinn.
cheat-unlocked = Cheat freigeschaltet: { $cheat }. Du findest ihn im Hauptmenü unter Trophäen.

## Replays

heading-replays = WIEDERHOLUNGEN
heading-replay = WIEDERHOLUNG
about-replays = Deine letzten 100 Rennen werden von selbst aufbewahrt. Was du behältst, bleibt für immer. Sie liegen in { $folder }
open-file = Datei öffnen…
recent-race = Ein jüngeres Rennen
saved-race = Gespeichert
choosing-will = Beim Wählen
verb-watch = Ansehen
verb-keep = Behalten
verb-delete = Löschen
delete-name = { $name } löschen
viewer-play = Abspielen
viewer-pause = Pause
viewer-again = Noch einmal
viewer-director = Regie
viewer-seek = Spulen
mark-hit-a-wall = Wand getroffen
mark-left-the-road = Strecke verlassen
mark-was-put-back = zurückgesetzt
mark-braked = gebremst
mark-used-the-air-brake = Luftbremse benutzt
mark-flagged-good = als gut markiert
mark-flagged-bad = als schlecht markiert

## Options

heading-options = OPTIONEN
options-help = Fahrhilfen
help-of-profile = Die ersten drei gehören zum Profil { $name }.
options-camera = Kamera
options-picture = Bild
options-sound = Ton
options-text = Text
options-designing = Gestalten
heading-profiles = PROFILE
profiles = Profile
    .help = Jeder an diesem Bildschirm kann eigenen Namen, Lack, Tasten und Hilfen haben. Wähle dein Profil in der Garage.
new-profile = Neues Profil
delete-profile = Dieses Profil löschen
language = Sprache
language-of-system = wie das System
choice-auto = automatisch
choice-low = niedrig
choice-medium = mittel
choice-high = hoch
option-guide-line = Ideallinie
    .help = Eine Linie auf der Straße: Pfeile zum Gasgeben, Balken zum Bremsen und Schienen für die Luftbremse.
option-wall-steering = Lenkhilfe
    .help = Die Lenkung weicht einer Wand aus, die du gleich treffen würdest. Sie bremst nicht für dich.
option-automatic-throttle = Automatisches Gas
    .help = Vollgas, solange du nicht bremst.
option-rewind = Zurückspulen
    .help = Halte Steuerkreuz unten oder die Rücktaste, um im schnellen Rennen oder Zeitfahren zurückzuspulen. Die Runde zählt nicht als Rekord.
option-game-speed = Spieltempo
    .help = Verlangsamt das ganze Rennen, damit du mehr Zeit hast. Ein Rundenrekord vermerkt es als Hilfe.
option-text-size = Textgröße
    .help = Die Größe des kleinsten Textes. Größerer Text wächst weniger.
option-camera-distance = Abstand
    .help = Wie weit die Kamera hinter deinem Auto ist.
option-field-of-view = Sichtfeld
    .help = Wie viel du zu beiden Seiten siehst.
option-blur = Unschärfe
    .help = Bei hohem Tempo verschwimmen die Bildränder.
option-side-by-side = Nebeneinander
    .help = Die Bilder zweier Spieler stehen nebeneinander statt übereinander.
option-shared-view = Gemeinsame Ansicht
    .help = Mehrere Spieler teilen sich ein Bild von oben statt eines geteilten Bildschirms.
option-quality = Details
    .help = Mehr Details sehen besser aus, weniger laufen flüssiger. Auto findet, was zu diesem Computer passt.
option-render-scale = Schärfe
    .help = Weniger ist weicher und läuft flüssiger. Text bleibt scharf.
option-full-screen = Vollbild
    .help = Füllt den Bildschirm.
option-workbench-scale = Größe der Werkbank
    .help = Die Größe der Fenster in der Werkbank.
option-units = Einheiten
    .help = Wie das Tempo angezeigt wird.
option-volume = Lautstärke
    .help = Die Lautstärke von allem.
option-engine-volume = Motoren
    .help = Die Lautstärke der Motoren.
option-effects-volume = Effekte
    .help = Die Lautstärke von Reifen, Wind, Unfällen und Menüs.
option-music-volume = Musik
    .help = Die Lautstärke der Musik.
option-ceremonies = Rundflug und Podium
    .help = Ein Rundflug über die Strecke vor dem Rennen und das Podium danach.
option-speed-lines = Tempolinien
    .help = Wie stark bei hohem Tempo Streifen zu sehen sind.
option-level-horizon = Waagerechter Horizont
    .help = Hält das Bild an Steilwänden und in Korkenziehern aufrecht.
option-shake = Wackeln
    .help = Wie sehr ein Treffer die Kamera schüttelt und ein Kick das Bild weitet.
option-rumble = Vibration
    .help = Wie stark das Gamepad vibriert.
option-stick-dead-zone = Totzone des Sticks
    .help = Stickweg, der nichts bewirkt.
option-trigger-dead-zone = Totzone der Trigger
    .help = Triggerweg, der nichts bewirkt.
option-steering-dead-zone = Totzone der Lenkung
    .help = Lenkweg, der nichts bewirkt.
option-pedal-dead-zone = Totzone der Pedale
    .help = Pedal- oder Triggerweg, der nichts bewirkt.
option-steering-response = Lenkverhalten
    .help = Über 100 % ist die Lenkung um die Mitte sanfter.
option-key-steering-s = Lenkzeit mit Taste
    .help = Zeit, die eine Taste bis zum vollen Einschlag braucht, damit ein Tippen nur wenig lenkt.
option-key-return-scale = Geradestellen mit Taste
    .help = Wie viel schneller die Lenkung zurückkehrt, wenn du die Taste loslässt.

## Games on a network

heading-lan = LAN
find-game = Spiel suchen
    .help = Zeigt die Spiele in diesem Netzwerk. Du brauchst keine Dateien des Hosts.
host-game = Spiel eröffnen
    .help = Bis zu 16 Leute fahren deine Strecken und Autos. Es nutzt den UDP-Port { $port }.
type-address = Adresse eingeben
    .help = Für ein Spiel, das nicht in der Liste steht, etwa hinter einer Portweiterleitung.
your-name = Name
    .help = Wenn du ein Spiel eröffnest, sehen ihn alle im Netzwerk.
password = Passwort
    .help = Dein Spiel bekommt einen kurzen Code, außer du legst hier ein Passwort fest.
a-join-code = ein Code
your-own = eigenes
heading-name = DEIN NAME
heading-address = ADRESSE
heading-password = PASSWORT
heading-code = CODE
code-is-on-screen = Er steht auf dem Bildschirm des Hosts.
heading-games = SPIELE
looking-for-games = Suche nach Spielen. Fehlt eines, geh zurück und gib seine Adresse ein.
cannot-look = Suche nicht möglich: { $cause }
open = offen
address = Adresse
heading-joining = BEITRETEN
calling = Rufe { $address }
heading-lobby = LOBBY
heading-players = SPIELER
heading-race-goes-on = DAS RENNEN LÄUFT
players = Spieler
column-short-points = PKT
column-ping = PING
presence-choosing = wählt
presence-ready = bereit
presence-racing = fährt
presence-watching = schaut zu
presence-away = weg
start = Start
class-limit = Klasse
any-class = alle
start-afresh = Von vorn beginnen
next-race = Nächstes Rennen
next-race-is = Als Nächstes: { $race }
others-racing = andere fahren noch
not-ready = { $count } nicht bereit
lock-game = Spiel sperren
open-game = Für alle öffnen
join-code = Code  { $code }
needs-your-password = Gäste brauchen dein Passwort
open-to-anyone = Offen für alle
wrong-tries =
    { $count ->
        [one] ({ $count } Fehlversuch)
       *[other] ({ $count } Fehlversuche)
    }
how-to-join = Gäste finden das Spiel in ihrer Liste oder tippen { $address }
remove-player = Spieler entfernen
remove-name = { $name } entfernen
back-to-lobby = Zurück zur Lobby
watch-others = Den anderen zusehen
end-game = Spiel beenden
leave-game = Spiel verlassen
ai-has-your-car = Die KI fährt dein Auto, solange dieses Menü offen ist.
lan-loading = Warten, bis die anderen geladen haben
lan-watching = Du schaust zu und fährst beim nächsten Mal mit
lan-joined = { $name } ist beigetreten.
lan-is-back = { $name } ist zurück.
lan-left = { $name } ist gegangen.
lan-left-race = { $name } ist gegangen. Die KI fährt das Auto.
lan-was-removed = { $name } wurde entfernt.
lan-flagged-good = { $name } hat einen guten Moment markiert.
lan-flagged-bad = { $name } hat einen schlechten Moment markiert.
lan-guessed-code = Jemand unter { $address } hat einen falschen Code angegeben.
lan-guessed-password = Jemand unter { $address } hat ein falsches Passwort angegeben.
lan-not-announced = Das Spiel wird nicht angekündigt, Gäste müssen die Adresse eingeben: { $cause }
lan-model-not-sent = Gäste sehen das Modell { $model } nicht ({ $cause }).
lan-port-taken = Kein Spiel auf { $address } möglich: Ein anderes Programm belegt den Port
lan-cannot-host = Kein Spiel auf { $address } möglich: { $cause }
lan-nobody = Es ist niemand zum Fahren da.
lan-solo = { $mode } ist für einen Spieler und geht nicht im Netzwerk.
lan-bad-address = { $address } ist keine Adresse. Schreibe sie wie 192.168.1.20:{ $port } oder nimm den Namen des Computers.
lan-unreachable = Der Host unter { $address } ist nicht erreichbar. Prüfe die Adresse und ob seine Firewall den UDP-Port durchlässt.
lan-other-version = Der Host hat eine andere Version: { $theirs }. Dies ist { $ours }.
lan-other-game = Der Host spielt ein anderes Spiel.
lan-wrong-code = Der Code ist falsch.
lan-wrong-password = Das Passwort ist falsch.
lan-needs-code = Dieses Spiel braucht einen Code. Frag den Host danach.
lan-needs-password = Dieses Spiel braucht ein Passwort. Frag den Host danach.
lan-is-open = Dieses Spiel ist für alle offen und vielleicht nicht das gesuchte. Lass das Passwort weg, um beizutreten.
lan-too-many-guesses = Der Host hatte zu viele Fehlversuche und bremst sie. Versuche es in einer Minute erneut.
lan-full = Das Spiel ist voll.
lan-removed = Der Host hat dich aus dem Spiel entfernt.
lan-closed = Der Host hat das Spiel beendet.
lan-lost = Die Verbindung zum Host ist abgerissen.
lan-unusable = Der Host hat etwas Unbrauchbares gesendet: { $cause }
