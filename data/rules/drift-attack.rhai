// A slide builds a pot of points. The pot is banked when the slide has ended, and lost on a wall.
description("Slide for points until the time is up. A slide counts once it has ended, so keep off the walls.");
parameter("time_s", 90.0, 20.0, 300.0, "How long the race lasts.");
parameter("least_slide_deg", 12.0, 5.0, 30.0, "A smaller angle than this earns nothing.");
parameter("link_s", 1.0, 0.2, 4.0, "The next slide adds to the same pot if it starts within this time.");
parameter("link_bonus", 0.5, 0.0, 2.0, "What each slide in a row adds to the multiplier.");
no_finish();
remember_for_each_car("pot", 0.0);
remember_for_each_car("multiplier", 1.0);
remember_for_each_car("slid_at", -10.0);

fn on_grid() {
    rank_by_score(true);
    for car in cars() {
        aim(car, "slide");
    }
}

fn on_tick() {
    let now = race.time_s;
    show("Time", max(param.time_s - now, 0.0));
    if now >= param.time_s {
        for car in racing() { bank(car); }
        return end_race("Time is up");
    }
    for car in racing() {
        if car.slide_deg >= param.least_slide_deg && !car.is_off_road {
            slide(car, now);
        } else if car.pot > 0.0 && now - car.slid_at > param.link_s {
            bank(car);
        }
    }
}

fn slide(car, now) {
    if car.pot > 0.0 && now - car.slid_at > 0.25 {
        car.multiplier += param.link_bonus;
    }
    car.slid_at = now;
    car.pot += min(car.slide_deg, 45.0) * car.speed_mps * car.multiplier / 100;
    show(car, "Drift", car.pot.to_int());
}

fn bank(car) {
    car.score += car.pot.floor();
    play(car, "pickup");
    start_again(car);
}

fn on_hit(car, what, speed_mps) {
    if what == "wall" && car.pot > 0.0 {
        tell(car, "Points lost");
        start_again(car);
    }
}

fn on_finish(car) { bank(car); }

fn start_again(car) {
    car.pot = 0.0;
    car.multiplier = 1.0;
    hide(car, "Drift");
}
