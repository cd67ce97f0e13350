// A track may place its own zones called "trap". Otherwise they go on its straights.
description("Your speed through each gate of light is added to your score. The highest score wins.");
zones("trap", parameter("traps", 4, 1, 10, "How many there are in a lap, on a track that has none of its own."));
parameter("finish_bonus", 40.0, 0.0, 200.0, "Points for finishing first. Each later car gets a share less.");
remember("finishers", 0);
// How far it had come at its last trap, so that backing up to one earns nothing.
remember_for_each_car("trapped_at", -1.0);

fn on_grid() {
    rank_by_score(true);
    for car in cars() {
        aim(car, "zones");
    }
}

fn on_zone(car, name) {
    if name != "trap" || (car.progress - car.trapped_at) * race.lap_length_m < 20 {
        return;
    }
    car.trapped_at = car.progress;
    let speed = (car.speed_mps * 3.6).round();
    car.score += speed;
    tell(car, "{speed} km/h", #{ speed: speed });
    play(car, "pickup");
}

fn on_finish(car) {
    let count = cars().len();
    car.score += (param.finish_bonus * (count - memory.finishers) / count).round();
    memory.finishers += 1;
}
