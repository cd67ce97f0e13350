// A runner scores a point for each second that it stays free, and the hunter scores for each catch.
description("The red car hunts the rest, and whoever it touches is out. Stay free until the time is up.");
parameter("time_s", 120.0, 30.0, 400.0, "How long the runners must last.");
parameter("player_hunts", false, "Makes a player the hunter. Otherwise it is the last rival on the grid.");
parameter("head_start_s", 6.0, 0.0, 20.0, "For this long, nobody can be caught.");
parameter("hunter_power", 1.6, 1.0, 3.0, "Multiplies the power of the hunter's engine.");
parameter("hunter_grip", 1.3, 1.0, 2.0, "Multiplies its grip.");
parameter("catches_to_win_share", 0.7, 0.1, 1.0, "The share of the runners that the hunter must catch to come first.");
no_finish();
remember("hunter", ());
remember("caught", 0);

fn on_grid() {
    let rivals = cars().filter(|car| !car.is_player);
    let choices = if (param.player_hunts || rivals.is_empty()) && !players().is_empty() { players() } else { rivals };
    let hunter = choices[-1];
    memory.hunter = hunter;
    for car in cars() {
        car.team = if car == hunter { 1 } else { 2 };
    }
    cruise(hunter, 15);
    after(param.head_start_s, "hunt");
    keep_time();
    announce("{driver} is the hunter", #{ driver: hunter });
}

fn on_timer(name) {
    if name == "hunt" && has_hunter() { start_hunt() } else { keep_time() }
}

fn on_finish(car) { keep_time(); }

// A designer can take a rival out of the field in mid-race.
fn has_hunter() {
    for car in cars() {
        if car == memory.hunter { return true; }
    }
    false
}

fn start_hunt() {
    let hunter = memory.hunter;
    aim(hunter, "hunt");
    // Each list has a car's fields, and then a hovercraft's.
    for field in ["engine.peak_torque_nm", "thrusters.thrust_n"] {
        tune(hunter, field, param.hunter_power, param.time_s);
    }
    for field in ["tyres.front_grip", "tyres.rear_grip", "skirt.side_hold_mps2"] {
        tune(hunter, field, param.hunter_grip, param.time_s);
    }
    announce("The hunt is on");
    play("go");
}

fn on_bump(car, other, speed_mps) {
    if car != memory.hunter || !other.is_racing || race.time_s < param.head_start_s {
        return;
    }
    retire(other);
    other.score = race.time_s.floor();
    memory.caught += 1;
    announce("{driver} is caught", #{ driver: other });
    play("crash");
    keep_time();
}

fn keep_time() {
    if !has_hunter() {
        end_race("The runners win");
        return;
    }
    after(0.5, "clock");
    let runners = racing().len() - 1;
    gauge("Time", 1 - race.time_s / param.time_s);
    show("Cars left", runners);
    if race.time_s >= param.time_s || runners < 1 || !memory.hunter.is_racing {
        let needed = max((cars().len() - 1) * param.catches_to_win_share, 1.0).round();
        for car in cars().filter(|car| car.team == 2 && !car.is_out) { car.score = param.time_s; }
        memory.hunter.score = ((param.time_s + 1) * memory.caught / needed).floor();
        rank_by_score(true);
        if memory.caught >= needed { end_race("The hunter wins") } else { end_race("The runners win") }
    }
}
