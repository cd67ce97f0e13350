// Each car has a clock of its own. A track may place its own zones called "checkpoint".
description("Each gate of light adds time to your clock, and less each time. Reach as many as you can.");
zones("checkpoint", parameter("checkpoints", 5, 2, 12, "How many there are in a lap, on a track that has none of its own."));
parameter("start_s", 20.0, 5.0, 60.0, "The time on the clock at the start.");
parameter("first_pace_mps", 27.0, 10.0, 60.0, "The first checkpoint adds the time that it takes to reach the next at this speed.");
parameter("pace_rise_share", 0.06, 0.01, 0.3, "How much faster each later one asks a driver to be.");
no_finish();
remember_for_each_car("deadline", 0.0);
// How far it had come at its last checkpoint, so that backing up to one earns nothing.
remember_for_each_car("checked_at", -1.0);

fn on_grid() {
    rank_by_score(true);
    for car in cars() {
        car.deadline = param.start_s;
        aim(car, "zones");
    }
}

fn on_zone(car, name) {
    if name != "checkpoint" || (car.progress - car.checked_at) * race.lap_length_m < 20 {
        return;
    }
    let pace = param.first_pace_mps * (1 + param.pace_rise_share) ** car.score;
    let extra = race.lap_length_m / zone_count("checkpoint") / pace;
    car.checked_at = car.progress;
    car.deadline += extra;
    car.score += 1;
    tell(car, "{seconds} s more", #{ seconds: extra });
    play(car, "lap");
}

fn on_tick() {
    let now = race.time_s;
    for car in racing() {
        let left = car.deadline - now;
        if car.is_player {
            show(car, "Time", max(left, 0.0));
        }
        if left <= 0.0 {
            tell(car, "Time is up");
            retire(car);
        }
    }
}
