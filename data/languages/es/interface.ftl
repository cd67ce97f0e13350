# All that the menus and the display say, in the Fluent format. It is model-translated.

## The language itself

language-name = Español
list = { $first }, { $second }
just = { $text }
place = { $place }.º
place-suffix = .º
out-of = { $count } de { $all }
seconds-out-of = { $seconds } de { $all } s
laps =
    { $count ->
        [one] { $count } vuelta
       *[other] { $count } vueltas
    }
rivals =
    { $count ->
        [one] { $count } rival
       *[other] { $count } rivales
    }
medals =
    { $count ->
        [one] { $count } medalla
       *[other] { $count } medallas
    }
titles =
    { $count ->
        [one] { $count } título
       *[other] { $count } títulos
    }
on = sí
off = no
yes = sí
not-yet = aún no
player-number = Jugador { $number }
driver-lead-car = Coche guía
reversed-track = { $track } al revés
route-number = ruta { $number }
division = { $kind } { $class }
kind-hovercraft = Deslizador
medal-gold = Oro
medal-platinum = Platino
medal-silver = Plata
medal-bronze = Bronce

## Keys and buttons. Any other is shown as it is printed.

key-enter = Intro
key-space = Espacio
key-enter-or-space = Intro o Espacio
key-shift = Mayús
key-right-shift = Mayús der.
key-backspace = Retroceso
key-delete = Borrar
key-done = Listo
key-left = Izquierda
key-right = Derecha
key-up = Arriba
key-down = Abajo
key-left-right = Izq., der.
key-up-down = Arriba, abajo
key-stick = Palanca
key-left-stick = Palanca izq.
key-right-stick = Palanca der.
key-triggers = Gatillos
key-arrows-or-drag = Flechas o arrastrar
key-none = ninguno
d-pad = cruceta { $way }
device = Dispositivo
device-keyboard = teclado
device-left-keys = teclas de la izquierda
device-right-keys = teclas de la derecha

## Controls

action-steer = Girar
action-steer-left = Girar a la izquierda
action-steer-right = Girar a la derecha
action-throttle = Acelerar
action-brake = Frenar
action-air-brake = Aerofreno
action-handbrake = Freno de mano
action-item = Objeto
action-reset = Recolocar
action-look-back = Mirar atrás
action-camera = Cámara
action-next-car = Otro coche
action-pause = Pausa
action-rewind = Rebobinar
action-flag-as-good = Marcar como bueno
action-flag-as-bad = Marcar como malo
action-tune = Ajustar
heading-controls = CONTROLES
controls = Controles
usual-controls = Volver a los controles habituales
buttons = Teclas y botones
left-hand-only = Solo mano izquierda
right-hand-only = Solo mano derecha
one-hand-help = Pone todo lo necesario para correr bajo una mano y activa el acelerador automático.
bind-key = Pulsa una tecla para { $action }. Esc cancela
bind-button = Para { $action }, pulsa un botón o mueve un eje a tope. Esc o Start cancela
bind-let-go = Ahora suéltalo
pad-lost = { $pad } se ha desconectado. Recuperará su sitio cuando vuelva.

## Hints at the foot of a page

hint-choose = Elegir
hint-back = Atrás
hint-change = Cambiar
hint-race-settings = Ajustes de carrera
hint-profile = Perfil
hint-skip = Saltar
hint-type = Escribir
hint-take = Disparar
hint-circle = Rodear
hint-aim = Apuntar
hint-zoom = Zoom
hint-shared-view = Vista: compartida, desde arriba
hint-split-view = Vista: pantalla dividida
hint-side-by-side = Vista: lado a lado
cancel = Cancelar
sure = ¿Seguro? Elige otra vez

## The title

play = Jugar
career = Trayectoria
trophies = Trofeos
cheats-on = con trucos
replays = Repeticiones
options = Opciones
zip-races = Enviar tus carreras
races-zipped =
    { $count ->
        [one] Hay { $count } carrera en { $path }. Envía ese archivo a los autores.
       *[other] Hay { $count } carreras en { $path }. Envía ese archivo a los autores.
    }
workbench = Taller
    .help = Ajusta coches y crea circuitos mientras conduces. F1 también lo abre.
quit = Salir
heading-quit = ¿SALIR DEL JUEGO?
school-offer = ¿Primera vez? Prueba la autoescuela
heading-credits = CRÉDITOS
credits = Créditos
made-with = Hecho con { $engine }

## Modes

heading-play = JUGAR
won =
    { $count ->
        [one] { $count } ganada
       *[other] { $count } ganadas
    }
mode-quick-race = Carrera rápida
    .help = Cualquier circuito, hasta 20 coches y hasta ocho jugadores en una pantalla.
mode-time-trial = Contrarreloj
    .help = A solas, contra el fantasma de tu mejor vuelta.
mode-championship = Campeonato
    .help = Una serie de circuitos, por puntos. Un buen resultado puede desbloquear coches más rápidos.
mode-arcade = Arcade
    .help = Carrera tras carrera, hasta perder demasiadas. Las llaves compran mejoras. Cuidado con el tornado.
mode-party = Fiesta
    .help = Carreras con otras reglas, para uno o varios jugadores.
heading-party = FIESTA
mode-endless = Sin fin
    .help = La carretera se crea mientras conduces y se adapta a tu nivel. Llega lo más lejos que puedas contra el reloj.
mode-lesson = Autoescuela
    .help = Lecciones cortas, con medallas que ganar.
lan = Red local
    .help = Compite con los demás en tu red.

## Choosing a race

heading-track = CIRCUITO
track = Circuito
random-track = Circuito al azar
car = Coche
mode = Modo
direction = Sentido
forward = Normal
reverse = Inverso
one-way-track = Este circuito solo tiene un sentido, así que se corre en el normal.
lap-count = Vueltas
rival-count = Rivales
the-items = objetos
items = Objetos
length = Longitud
stage-length = Tramo, de una pasada
trial-record = Récord de contrarreloj
record-in = { $time }  con { $vehicle }
record-in-with-help = { $time }  con { $vehicle }, con ayuda
none-yet = aún ninguno
none-since-change = ninguno desde que cambió
difficulty = Dificultad
difficulty-none = Estándar
    .help = Los rivales conducen tal como los ajustaron los autores.
difficulty-easy = Fácil
    .help = Los rivales frenan pronto, levantan el pie y se abren. Para una primera carrera.
difficulty-medium = Media
    .help = Los rivales son regulares, pero dejan hueco.
difficulty-hard = Difícil
    .help = Necesitarás el aerofreno y pocos errores.
difficulty-expert = Experta
    .help = Los rivales exprimen sus coches al máximo.
difficulty-matched = Adaptada
    .help = Los rivales corren a tu ritmo. Si conduces mejor que de costumbre, acabas más arriba.

## The garage

join-on-pad = Únete con un mando libre
join-on-keys = Únete con el teclado
join-by-sharing-keys = Compartir el teclado
paint = Pintura
own-paint = la de serie
ready = Listo
card-locked = BLOQUEADO
card-ready = LISTO
card-ask-ready = ¿LISTO?
card-race = CORRER
card-pad = MANDO { $number }
card-keys = TECLAS
card-left-keys = WASD
card-right-keys = FLECHAS
card-top-speed = VEL. MÁX.
card-sprint = 0 A { $speed }
card-braking = FRENADA
card-turning = GIRO
card-weight = PESO
unlock-by-series = Para desbloquearlo, acaba { $series } { $place } o mejor.
unlock-by-wins =
    { $count ->
        [one] Se desbloquea con { $count } victoria.
       *[other] Se desbloquea con { $count } victorias.
    }
unlock-by-medals =
    { $count ->
        [one] Se desbloquea con { $count } medalla.
       *[other] Se desbloquea con { $count } medallas.
    }
unlock-by-stars =
    { $count ->
        [one] Se desbloquea con { $count } estrella en la trayectoria.
       *[other] Se desbloquea con { $count } estrellas en la trayectoria.
    }

## Championships

heading-championship = CAMPEONATO
locked = bloqueado
round-number = ronda { $round }
best-place = mejor { $place }
start-over = Empezar de nuevo
next = Siguiente
always-on = Siempre en dificultad { $difficulty }.
series-unlocks = Acaba { $place } o mejor para desbloquear la clase { $class }.
series-round = { $series }, ronda { $round } de { $rounds }
heading-after-round = TRAS LA RONDA { $round } DE { $rounds }
heading-champion = CAMPEÓN
heading-final-place = ACABAS { $place }
class-unlocked = Ya puedes conducir la clase { $class }.
standings = Clasificación
next-round = Siguiente ronda

## Arcade

heading-arcade = ARCADE
heading-run-over = FIN DE LA RACHA
arcade-outlook = Arcade, carrera { $race }, { $losses } de { $most } perdidas
wrenches = Llaves
wins = Victorias
wins-and-best = { $wins }   (mejor racha { $best })
losses = Derrotas
ai-power = Potencia de la IA
ai-upgrades = Mejoras de la IA
upgrades = Mejoras
upgrade-speed = Velocidad
upgrade-acceleration = Aceleración
upgrade-grip = Agarre
upgrade-toughness = Dureza
effect-speed = un { $amount } % más de velocidad punta
effect-acceleration = un { $amount } % más de par
effect-grip = un { $amount } % más de agarre
effect-toughness = { $amount } kg más en los choques
upgrade-level = Nivel { $level } de { $levels }. Cada uno da { $effect }.
full = al máximo
price =
    { $count ->
        [one] { $count } llave
       *[other] { $count } llaves
    }
everyone-gets-upgrades = Lo que compres irá al coche de cada jugador.
new-run = Nueva racha
race-number = Carrera { $number }
arcade-goal =
    { $place ->
        [one] Acaba primero para ganar. Pasa sobre las llaves para recogerlas.
       *[other] Acaba entre los { $place } primeros para ganar. Pasa sobre las llaves para recogerlas.
    }
give-up-run = Rendirse y empezar otra
verdict-win = VICTORIA
verdict-loss = DERROTA
heading-leave = ¿DEJAR LA CARRERA?
leaving-is-a-loss = Dejar esta carrera cuenta como derrota.
leaving-costs-a-life = Irse cuenta como una de las derrotas de la partida.
stay = Quedarse
leave-and-lose = Irse y aceptar la derrota
give-up-race = Abandonar la carrera

## The driving school

heading-school = AUTOESCUELA
heading-not-yet = TODAVÍA NO
passed = superada
your-time = Tu tiempo
your-void-time = Tu tiempo, que no cuenta
your-best = Tu mejor marca
lesson-tips = Recolocar, normalmente Y o R, reinicia la lección. Las opciones pueden apartarte de los muros.
try-again = Reintentar
next-lesson = Siguiente lección
all-lessons = Todas las lecciones
skill-air-brake = aerofreno
skill-kicks = impulsos
skill-slipstream = rebufo
skill-drift = derrape
skill-items = objetos
advice-no-air-brake = Esta lección es sin aerofreno: frena primero y luego gira.
advice-need-air-brake = Giraste con el aerofreno { $progress }: mantenlo pulsado durante toda la curva.
advice-need-kicks = Lanzaste { $progress } impulsos: mantén el aerofreno hasta que los alerones se doren y suelta.
advice-need-slipstream = Fuiste a rebufo { $progress }: pégate al coche de delante hasta ver pasar el aire.
advice-need-drift = Has derrapado { $progress }: tira del freno de mano al entrar, sigue girando y no sueltes el acelerador.
advice-need-items = Has usado { $progress } objetos: pasa por las cajas y usa cada objeto antes de la siguiente.
advice-steer-yourself = Ha conducido la ayuda: toma tú las curvas y ella solo te apartará de los muros.
prompt-brake = Frena ahora
prompt-air-brake = Mantén y gira
prompt-drift = Derrapa ahora
prompt-kick = Suelta para el impulso
prompt-let-go = Suelta
prompt-item = Usa tu objeto
advice-keep-charge = Un muro te quitó la carga: entra algo más despacio y no lo toques hasta soltar.
advice-brake-earlier = Llegaste al muro { $speed } demasiado rápido: frena antes, con el coche aún recto.
advice-turn-earlier = Tu velocidad era buena al tocar el muro: mira más lejos y gira antes y con más suavidad.
advice-stay-on = Estuviste { $seconds } s fuera de la pista, donde se va lento: entra en las curvas con más calma.
advice-close-flaps = El aerofreno te frenó { $seconds } s en recta: suéltalo cuando la curva se abra.
advice-use-air-brake = Apenas usaste el aerofreno: mantenlo en las curvas cerradas y las tomarás mucho más rápido.
advice-more-speed = Una curva se puede tomar { $speed } más rápido: frena menos y confía en el coche.
advice-more-throttle = Fuiste a fondo el { $share } % del tiempo, y se puede el { $possible } %: acelera antes.
advice-whole-road = Tu velocidad en curva es buena: ahora usa toda la pista, de fuera a dentro y otra vez fuera.
advice-no-time = La IA no pudo acabar esta lección, así que no hay tiempo que batir.
advice-well-done = Limpio y rápido, sin nada que corregir.

## The display

hud-go = ¡YA!
hud-lap = VUELTA
hud-stage = TRAMO
hud-time = TIEMPO
hud-last = ÚLTIMA
hud-best = MEJOR
hud-friend = AMIGO
hud-best-lap = MEJOR VUELTA
hud-final-lap = ÚLTIMA VUELTA
hud-finish = META
hud-home = META
hud-off-course = FUERA DE PISTA
hud-wrong-way = SENTIDO CONTRARIO
hud-no-shortcuts = SIN ATAJOS
hud-back-on-track = DE VUELTA A LA PISTA
hud-route-shut = { $route }: CERRADO
hud-route-only = { $route }: ÚNICO CAMINO
hud-reverse-gear = R
hud-air-brake = AEROFRENO
hud-kick-ready = IMPULSO LISTO
hud-big-kick = GRAN IMPULSO
hud-kick = IMPULSO
hud-slipstream = REBUFO
hud-drift = DERRAPE { $degrees }°
hud-power = POTENCIA { $percent } %
hud-rewind = «  REBOBINAR
hud-round = RONDA { $round } DE { $rounds }
hud-incoming = ¡CUIDADO!
hud-parry = ¡AEROFRENO YA!
hud-blocked = BLOQUEADO
hud-wrenches = LLAVES
hud-ai-power = POT. IA
hud-losses = DERROTAS
hud-road = VÍA
hud-time-up = SE ACABÓ EL TIEMPO
hud-new-record = NUEVO RÉCORD
hud-record-in = con { $vehicle }
hud-run-up = LANZAMIENTO: LA VUELTA EMPIEZA EN LA LÍNEA
hud-void-lap = CON CAMBIOS, REBOBINADO O TRUCOS: SIN RÉCORD
flags-hint = Marca un momento:  { $good } bueno,  { $bad } malo
flagged-good = Marcado como bueno.
flagged-bad = Marcado como malo.
graphics-lost = Se perdió el dispositivo gráfico y se ha vuelto a abrir.

## The pause and the results

heading-paused = PAUSA
heading-results = RESULTADOS
resume = Continuar
restart = Reiniciar
photo = Foto
watch-replay = Ver la repetición
save-replay = Guardar la repetición
main-menu = Menú principal
continue = Continuar
race-again = Correr otra vez
next-track = Otro circuito
another-car = Otro coche
save-ghost = Guardar el fantasma
ghost-saved = Envía { $path } a un amigo: puede soltarlo sobre el juego y correr contra él.
friends-lap = Vuelta de tu amigo
saved-as = Guardado en { $path }
column-driver = PILOTO
column-car = COCHE
column-best-lap = MEJOR VUELTA
column-time = TIEMPO
column-score = PUNTOS
column-last-race = ÚLTIMA
column-points = PUNTOS
out = fuera
racing = en pista
distance = Distancia
time = Tiempo
sector = S{ $number }
record = Récord
other-tuning = Otro ajuste
lap-number = Vuelta { $number }
not-counted = no cuenta
a-record = récord
record-had-help = El récord se logró con ayuda
help-line = línea
help-steering = dirección
help-throttle = acelerador
help-slowed = juego más lento

## The career

heading-career = TRAYECTORIA
event-race = Carrera
event-duel = Duelo con { $rival }
stars =
    { $count ->
        [one] { $count } estrella
       *[other] { $count } estrellas
    }
stars-to-go =
    { $count ->
        [one] falta { $count } estrella
       *[other] faltan { $count } estrellas
    }
tier-needs =
    { $count ->
        [one] Gana { $count } estrella más para abrir estas pruebas.
       *[other] Gana { $count } estrellas más para abrir estas pruebas.
    }
next-event = Siguiente prueba
new-vehicle = Nuevo vehículo
new-tier = Ya disponible
new-paint = Nueva pintura
new-cheat = Nuevo truco
heading-trophies = TROFEOS
totals = Totales
career-stars = Estrellas
career-races = Carreras
career-medals = Medallas
medal-counts = { $gold } de oro, { $silver } de plata, { $bronze } de bronce
career-lessons = Lecciones superadas
career-trials = Circuitos con medalla de contrarreloj
career-titles = Títulos de campeonato
career-classes = Clases desbloqueadas
career-cheats = Trucos
still-to-win = Aún faltan: { $needs }.
cheat-rule = Una carrera rápida o contrarreloj con truco no da récords ni premios.
cheat-is-on = Hay un truco activo, así que esta carrera no da récords ni premios.
cheat-unlocked = Truco desbloqueado: { $cheat }. Está en Trofeos, en el menú principal.

## Replays

heading-replays = REPETICIONES
heading-replay = REPETICIÓN
about-replays = Tus últimas 100 carreras se guardan solas. Si conservas una, se queda para siempre. Están en { $folder }
open-file = Abrir un archivo…
recent-race = Una carrera reciente
saved-race = Guardada
choosing-will = Al elegirla
verb-watch = Ver
verb-keep = Conservar
verb-delete = Borrar
delete-name = Borrar { $name }
viewer-play = Reproducir
viewer-pause = Pausa
viewer-again = Otra vez
viewer-director = Realizador
viewer-seek = Buscar
mark-hit-a-wall = chocó con un muro
mark-left-the-road = salió de la pista
mark-was-put-back = fue recolocado
mark-braked = frenó
mark-used-the-air-brake = usó el aerofreno
mark-flagged-good = marcó como bueno
mark-flagged-bad = marcó como malo

## Options

heading-options = OPCIONES
options-help = Ayudas de conducción
help-of-profile = Las tres primeras son las del perfil { $name }.
options-camera = Cámara
options-picture = Imagen
options-sound = Sonido
options-text = Texto
options-designing = Diseño
heading-profiles = PERFILES
profiles = Perfiles
    .help = Cada jugador de esta pantalla puede tener su nombre, pintura, botones y ayudas. Elige el tuyo en el garaje.
new-profile = Nuevo perfil
delete-profile = Borrar este perfil
language = Idioma
language-of-system = el del sistema
choice-auto = auto
choice-low = baja
choice-medium = media
choice-high = alta
option-guide-line = Línea guía
    .help = Una línea en la pista: flechas para acelerar, barras para frenar y raíles para el aerofreno.
option-wall-steering = Evitar muros
    .help = La dirección se aparta de un muro con el que vas a chocar. No frena por ti.
option-automatic-throttle = Acelerador automático
    .help = A fondo siempre que no frenes.
option-rewind = Rebobinar
    .help = Mantén la cruceta abajo o Retroceso para volver atrás en una carrera rápida o contrarreloj. Esa vuelta no da récord.
option-game-speed = Velocidad del juego
    .help = Ralentiza toda la carrera para darte más tiempo. Un récord lo anota como ayuda.
option-text-size = Tamaño del texto
    .help = El tamaño del texto más pequeño. El texto grande crece menos.
option-camera-distance = Distancia
    .help = A qué distancia de tu coche va la cámara.
option-field-of-view = Campo de visión
    .help = Cuánto ves a cada lado.
option-blur = Desenfoque
    .help = Los bordes de la imagen se desenfocan con la velocidad.
option-side-by-side = Lado a lado
    .help = Las imágenes de dos jugadores van una junto a otra, y no una encima de otra.
option-shared-view = Vista compartida
    .help = Dos o más jugadores comparten una vista desde arriba en lugar de dividir la pantalla.
option-quality = Detalle
    .help = Con más detalle se ve mejor, y con menos va más fluido. Auto busca lo que conviene a este equipo.
option-render-scale = Nitidez
    .help = Con menos se ve más suave y va más fluido. El texto sigue nítido.
option-full-screen = Pantalla completa
    .help = Llena la pantalla.
option-workbench-scale = Tamaño del taller
    .help = El tamaño de los paneles del taller.
option-units = Unidades
    .help = Cómo se muestra la velocidad.
option-volume = Volumen
    .help = El volumen de todo.
option-engine-volume = Motores
    .help = El volumen de los motores.
option-effects-volume = Efectos
    .help = El volumen de neumáticos, viento, choques y menús.
option-music-volume = Música
    .help = El volumen de la música.
option-ceremonies = Recorrido y podio
    .help = Un recorrido por el circuito antes de la carrera, y el podio después.
option-speed-lines = Líneas de velocidad
    .help = Cuánto se ven las estelas a gran velocidad.
option-level-horizon = Horizonte nivelado
    .help = Mantiene la imagen derecha en paredes y tirabuzones.
option-shake = Temblor
    .help = Cuánto sacude la cámara un golpe y cuánto abre la vista un impulso.
option-rumble = Vibración
    .help = Con qué fuerza vibra el mando.
option-stick-dead-zone = Zona muerta de palanca
    .help = Recorrido de la palanca que no hace nada.
option-trigger-dead-zone = Zona muerta de gatillo
    .help = Recorrido del gatillo que no hace nada.
option-steering-dead-zone = Zona muerta de dirección
    .help = Recorrido de la dirección que no hace nada.
option-pedal-dead-zone = Zona muerta de pedal
    .help = Recorrido del pedal o gatillo que no hace nada.
option-steering-response = Respuesta de dirección
    .help = Por encima del 100 %, la dirección es más suave cerca del centro.
option-key-steering-s = Tiempo de giro con tecla
    .help = Lo que tarda una tecla en girar del todo, para que un toque sea una corrección pequeña.
option-key-return-scale = Enderezado con tecla
    .help = Cuánto más rápido vuelve la dirección al soltar la tecla.

## Games on a network

heading-lan = RED LOCAL
find-game = Buscar partida
    .help = Muestra las partidas de esta red. No necesitas los archivos del anfitrión.
host-game = Crear partida
    .help = Hasta 16 personas corren con tus circuitos y coches. Usa el puerto UDP { $port }.
type-address = Escribir dirección
    .help = Para una partida que no aparece, como una tras un reenvío de puertos.
your-name = Nombre
    .help = Cualquiera en la red lo ve cuando creas una partida.
password = Contraseña
    .help = Tu partida recibe un código corto, salvo que pongas aquí una contraseña.
a-join-code = un código
your-own = la tuya
heading-name = TU NOMBRE
heading-address = DIRECCIÓN
heading-password = CONTRASEÑA
heading-code = CÓDIGO
code-is-on-screen = Está en la pantalla del anfitrión.
heading-games = PARTIDAS
looking-for-games = Buscando partidas. Si falta alguna, vuelve y escribe su dirección.
cannot-look = No se pueden buscar partidas: { $cause }
open = abierta
address = Dirección
heading-joining = ENTRANDO
calling = Llamando a { $address }
heading-lobby = SALA
heading-players = JUGADORES
heading-race-goes-on = LA CARRERA SIGUE
players = Jugadores
column-short-points = PTS
column-ping = PING
presence-choosing = eligiendo
presence-ready = listo
presence-racing = en pista
presence-watching = mirando
presence-away = ausente
start = Empezar
class-limit = Clase
any-class = cualquiera
start-afresh = Empezar de cero
next-race = Siguiente carrera
next-race-is = Siguiente: { $race }
others-racing = otros siguen en pista
not-ready = { $count } sin preparar
lock-game = Cerrar la partida
open-game = Abrirla a todos
join-code = Código  { $code }
needs-your-password = Hace falta tu contraseña
open-to-anyone = Abierta a todos
wrong-tries =
    { $count ->
        [one] ({ $count } fallo)
       *[other] ({ $count } fallos)
    }
how-to-join = Los invitados la verán en su lista, o escriben { $address }
remove-player = Expulsar a un jugador
remove-name = Expulsar a { $name }
back-to-lobby = Volver a la sala
watch-others = Ver a los demás
end-game = Terminar la partida
leave-game = Dejar la partida
ai-has-your-car = La IA lleva tu coche mientras este menú esté abierto.
lan-loading = Esperando a que carguen los demás
lan-watching = Estás mirando, y correrás la próxima
lan-joined = { $name } se ha unido.
lan-is-back = { $name } ha vuelto.
lan-left = { $name } se ha ido.
lan-left-race = { $name } se ha ido. La IA lleva su coche.
lan-was-removed = { $name } ha sido expulsado.
lan-flagged-good = { $name } marcó un buen momento.
lan-flagged-bad = { $name } marcó un mal momento.
lan-guessed-code = Alguien en { $address } dio un código erróneo.
lan-guessed-password = Alguien en { $address } dio una contraseña errónea.
lan-not-announced = La partida no se anuncia, así que hay que escribir su dirección: { $cause }
lan-model-not-sent = Los invitados no verán el modelo { $model } ({ $cause }).
lan-port-taken = No se puede crear en { $address }: otro programa usa ese puerto
lan-cannot-host = No se puede crear en { $address }: { $cause }
lan-nobody = No hay nadie con quien correr.
lan-solo = { $mode } es para un jugador, así que no se juega en red.
lan-bad-address = { $address } no es una dirección. Escríbela como 192.168.1.20:{ $port } o usa el nombre del equipo.
lan-unreachable = No se llega al anfitrión en { $address }. Comprueba la dirección y que su cortafuegos permita ese puerto UDP.
lan-other-version = El anfitrión tiene otra versión: { $theirs }, y esta es { $ours }.
lan-other-game = El anfitrión está jugando a otro juego.
lan-wrong-code = El código no es correcto.
lan-wrong-password = La contraseña no es correcta.
lan-needs-code = Esta partida pide un código. Pídeselo al anfitrión.
lan-needs-password = Esta partida pide una contraseña. Pídesela al anfitrión.
lan-is-open = Esta partida está abierta a todos y quizá no sea la que buscas. Omite la contraseña para entrar.
lan-too-many-guesses = El anfitrión ha recibido demasiados intentos fallidos. Prueba de nuevo en un minuto.
lan-full = La partida está llena.
lan-removed = El anfitrión te ha expulsado de la partida.
lan-closed = El anfitrión ha terminado la partida.
lan-lost = Se perdió la conexión con el anfitrión.
lan-unusable = El anfitrión envió algo que no se puede usar: { $cause }
