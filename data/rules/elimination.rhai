// The race is cut into one leg for each rival. At the end of each leg, the car in last place is out.
description("On each lap, the car in last place is out. The one that is left wins.");
let laps_per_leg = parameter("laps_per_leg", 1, 1, 5, "The laps from one car going out to the next.");
laps((car_count() - 1) * laps_per_leg);

fn on_grid() {
    show("Cars left", cars().len());
}

fn on_tick() {
    judge();
}

// The winner may finish between two ticks.
fn on_finish(car) {
    judge();
}

fn judge() {
    let all = cars();
    let left = all.filter(|car| !car.is_out);
    if left.len() < 2 {
        return;
    }
    // This is in laps. A stage has only one, so its legs are parts of that.
    let legs_due = all.len() - left.len() + 1;
    let line = race.laps.to_float() * legs_due / (all.len() - 1);
    let last = left[-1];
    if left[-2].progress >= line && last.is_racing {
        retire(last);
        announce("{driver} is out", #{ driver: last });
        show("Cars left", left.len() - 1);
        play("reset");
    }
}
