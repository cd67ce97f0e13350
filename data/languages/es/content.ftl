# This file has the names and descriptions of the game's data. It is model-translated.

## Classes

class-club = Club
class-pro = Pro

## Tracks

track-bowl = Cuenco
    .description = Dos muros de asfalto peraltados bajo gradas llenas, y un gancho de tierra que sube hasta el neumático gigante.
track-crossover = Cruce
    .description = Un ocho por una granja: bajo el puente, por el granero, hasta los molinos y de vuelta por arriba.
track-docks = Muelles
    .description = El puerto al alba, bajo las grúas y sobre el puente alto. El almacén es un atajo mientras su puerta esté abierta, y el patio, uno para valientes.
track-glacier = Glaciar
    .description = Una estación de esquí nevada: sube bajo el teleférico, rodea el muñeco gigante y baja por el hielo. La pista de patinaje es un atajo para deslizadores.
track-headland = Cabo
    .description = Rodea el faro a fondo o cruza la cueva marina: más corta, más oscura y con el ancho justo.
track-funfair = Feria
    .description = Una feria junto al mar al atardecer: por el gran rizo, alrededor de la noria, entre los puestos y por la pared.
track-skyway = Vía celeste
    .description = Una cresta entre aerogeneradores al amanecer, con un tirabuzón, un rizo que pide algo de velocidad y una pared.
track-toybox = Caja de juguetes
    .description = Un ocho de madera en el suelo de un cuarto de juegos, entre bloques y lápices.
track-lagoon = Laguna
    .description = Una vuelta corta a una isla que cabe en una pantalla, con camino de tierra, charco y túnel.
track-monsoon = Monzón
    .description = Un tramo en la selva: barro bajo los árboles, un puente colgante junto a la cascada y calzadas de piedra por un templo.
track-neon = Neón
    .description = Un circuito urbano en una noche de lluvia: bajo el tren, por el mercado y la torre, y sobre el paso elevado.
track-paddock = Paddock
    .description = Un ocho corto que cabe en una pantalla, para la vista compartida.
track-quarry = Cantera
    .description = Baja al fondo de una cantera y vuelve a salir: tierra, arena, dos saltos, un vado y cajas sueltas.
track-ravine = Barranco
    .description = Una carretera de cañón con dos decisiones: saltar el río o rodear por el túnel, y el camino alto o el bajo.
track-seawall = Malecón
    .description = Un circuito de iniciación junto al mar: por el muelle, alrededor de la noria, por el casco antiguo y de vuelta por los acantilados.
track-switchback = Zigzag
    .description = Un puerto de montaña: sal del pueblo, sube cuatro horquillas, pasa la cascada y baja bajo el tren.

## Routes

route-warehouse = almacén
route-the-yard = el patio
route-the-rink = la pista de hielo
route-sea-cave = cueva marina
route-the-leap = el salto
route-low-road = camino bajo

## Vehicles

vehicle-bruiser = Bruiser
    .description = Pesado, de propulsión y ruidoso: el más rápido en recta, con una trasera juguetona.
vehicle-dragonfly = Dragonfly
    .description = Un deslizador ligero que se lanza a las horquillas y al que cualquiera empuja.
vehicle-kestrel = Kestrel
    .description = Tracción total y buen carácter. El coche para aprender.
vehicle-mammoth = Mammoth
    .description = Dos toneladas de camión de carreras: lento al girar, pero sale disparado de las curvas y aparta al resto.
vehicle-skimmer = Skimmer
    .description = Un deslizador, y el ideal para aprender. Oriéntalo pronto y déjalo deslizar.
vehicle-stiletto = Stiletto
    .description = Un prototipo bajo que vive de su carga aerodinámica: cuanto más rápida la curva, mejor.
vehicle-walrus = Walrus
    .description = Un deslizador pesado que se abre mucho y es el más rápido de ellos en recta.
vehicle-wasp = Wasp
    .description = Un compacto ligero de tracción delantera que frena tarde y entra ágil, pero se queda sin aliento.
vehicle-zephyr = Zephyr
    .description = Un cupé ligero y aerodinámico con alerones enormes. Corriente sobre sus ruedas y brillante con el aerofreno.

## Series

series-club-cup = Copa Club
    .description = Cuatro carreras cortas con los coches club, de la costa a la cantera.
series-hover-cup = Copa Deslizador
    .description = Cinco carreras sobre aire, por agua, arena y hielo.
series-pro-tour = Gira Pro
    .description = Seis circuitos con los coches más rápidos.
series-first-cup = Copa Inicial
    .description = Tres circuitos cortos y anchos.
series-country-cup = Copa del Campo
    .description = Granjas, páramos y montañas.
series-party-cup = Copa Fiesta
    .description = Objetos, y otras reglas en cada ronda.
series-stunt-cup = Copa Acrobática
    .description = Rizos, saltos y paredes con los coches más rápidos.
series-turnabout-cup = Copa al Revés
    .description = Cinco circuitos que ya conoces, en sentido contrario.
series-storm-cup = Copa Tormenta
    .description = Deslizadores al límite, con objetos.
series-grand-final = Gran Final
    .description = El campeonato más largo, en los circuitos más difíciles.
tier-first-laps = Primeras vueltas
    .description = Circuitos anchos y pocos rivales. Aprende a frenar, y luego a usar el aerofreno.
tier-open-country = Campo abierto
    .description = Horquillas, terreno suelto, desvíos y circuitos al revés.
tier-other-rules = Otras reglas
    .description = Objetos, y luego un modo nuevo en cada prueba.
tier-on-air = En el aire
    .description = Los deslizadores giran pronto, y el agua, la arena y el hielo apenas los frenan.
tier-pro = Profesional
    .description = Los coches más rápidos, en rizos y saltos.
tier-masters = Maestros
    .description = Carreras largas contra parrillas completas, sin piedad.
paint-red = Rojo
paint-blue = Azul
paint-yellow = Amarillo
paint-green = Verde
paint-pink = Rosa
paint-orange = Naranja
paint-violet = Violeta
paint-lagoon = Laguna
paint-midnight = Medianoche
paint-lime = Lima
paint-pearl = Perla
paint-silver = Plata
paint-gold = Oro

## Lessons

lesson-1-brake-and-turn = Frenar y girar
    .description = Frena con el coche recto, suelta y luego gira. Aún sin aerofreno.
lesson-2-air-brake = El aerofreno
    .description = Mantén el aerofreno y gira. El coche se cruza y gira mucho más cerrado. Suelta cuando la curva se abra.
lesson-3-kick = El impulso
    .description = Mantén el aerofreno en la curva hasta que los alerones se pongan dorados, o mejor rosas, y suelta para un empujón. Un muro quita la carga.
lesson-4-loose-ground = Terreno suelto
    .description = La tierra agarra menos, así que frena antes. El aerofreno tira igual que en asfalto, así que úsalo más.
lesson-5-slipstream = Rebufo
    .description = Pégate al coche de delante hasta ver pasar el aire, luego sal y adelanta.
lesson-6-whole-lap = Una vuelta entera
    .description = Todo junto: frena, cruza el coche, impúlsate y no toques los muros.
lesson-7-drift = Derrapar
    .description = En este coche, el freno de mano inicia un derrape. Sigue girando y no sueltes el acelerador.
lesson-8-hovercraft = Deslizadores
    .description = No tiene neumáticos, así que apúntalo pronto a la curva y mantén el aerofreno.
lesson-9-items = Objetos
    .description = Pasa por una caja para conseguir un objeto, y úsalo para dejar sitio al siguiente.

## Cheats

cheat-endless-kick = Impulso sin fin
    .description = Tu impulso dura hasta que frenes.
cheat-ice-everywhere = Hielo por doquier
    .description = La pista se ha helado. Un deslizador apenas lo nota.
cheat-low-gravity = Poca gravedad
    .description = Cada rasante es un salto.
cheat-mirror = Espejo
    .description = La izquierda es la derecha, y al revés.
cheat-tiny-cars = Coches diminutos
    .description = Todos miden dos tercios.
cheat-wrecking-ball = Bola de demolición
    .description = Pesas cinco toneladas más, pero solo al chocar con alguien.
